delete from ingest.imported_games as i
using facts.games as g
where i.game_id = g.game_id and g.league = %(league)s and i.path = %(path)s;

insert into ingest.imported_games (game_id, path)
select
    game_id,
    %(path)s
from facts.games
where game_id = any(%(ids)s::text[])
