-- What a source that knows only the city has made of it gives way to the ground's own country.
update facts.hosts as stored set host = g.host, source = 'ground'
from facts.matches as m
inner join facts.grounds as g on m.ground_id = g.ground_id
where
    m.game_id = stored.game_id and stored.host <> g.host
    and array_position(%(preference)s, g.source) < array_position(%(preference)s, stored.source)
