-- A file without names calls a player by his number.
update facts.players as p set player_name = named.player_name
from (values %s) as named (player_id, player_name)
where p.player_id = named.player_id and p.player_name ~ '^Player \d+$' and named.player_name <> p.player_name
