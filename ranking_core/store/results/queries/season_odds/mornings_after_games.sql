select distinct game_date + 1 as morning
from facts.games
where league = %(league)s and status = 'final' and game_date >= %(first)s - 1 and game_date < %(last)s
order by morning
