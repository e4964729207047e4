select
    game_id,
    game_date,
    status,
    home_team,
    away_team,
    home_score,
    away_score,
    source
from facts.games
where league = %(league)s and game_date between %(first)s and %(last)s
order by game_id
