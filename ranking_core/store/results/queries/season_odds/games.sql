select
    game_id,
    game_date,
    stage,
    status,
    home_team,
    away_team,
    is_neutral,
    home_score,
    away_score
from facts.games
where league = %(league)s and game_date between %(first)s and %(last)s
