-- The date of the newest finished game, near the table being shown.
select max(game_date) as game_date
from rankings.games
where league = %(league)s and status = 'final' and game_date between %(chart_from)s and %(day)s;
