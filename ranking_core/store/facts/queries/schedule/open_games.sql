select
    game_id,
    game_date,
    stage,
    espn_event_id,
    source
from facts.games
where league = %(league)s and status = 'scheduled'
