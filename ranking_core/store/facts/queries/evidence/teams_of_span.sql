select distinct unnest(array[home_team, away_team]) as team
from facts.games
where league = %(league)s and game_date between %(first)s and %(last)s and status = 'final'
