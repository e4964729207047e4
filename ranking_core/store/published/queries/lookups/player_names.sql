select
    player_id,
    player_name
from facts.players
where player_id = any(%(ids)s)
