select count(*)
from facts.matches as m
inner join facts.leagues as l on m.league = l.league and l.has_nations
where not exists (
    select 1 from facts.hosts as h
    where h.game_id = m.game_id
)
