select
    min(game_date) as first_day,
    max(game_date) as last_day
from rankings.games
where league = %(league)s and status = 'final' and game_date between %(first)s and %(last)s
