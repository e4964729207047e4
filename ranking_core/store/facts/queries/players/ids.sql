select
    outside_id,
    player_id
from facts.player_ids
where league = %(league)s
