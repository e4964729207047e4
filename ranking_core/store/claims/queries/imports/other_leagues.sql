select
    league,
    game_date,
    status,
    home_team,
    away_team,
    home_score,
    away_score
from facts.games
where league <> %(league)s and game_date = any(%(days)s::date[]) and status = 'final'
