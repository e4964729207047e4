select
    side.team,
    count(*) as matches
from facts.matches as m
inner join facts.leagues as l on m.league = l.league and l.has_nations
cross join unnest(array[m.first_team, m.second_team]) as side (team)
group by side.team
order by side.team
