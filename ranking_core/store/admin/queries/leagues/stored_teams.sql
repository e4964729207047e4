select distinct
    unnest(array[home_team, away_team]) as team,
    game_date as day
from rankings.games
where league = %(league)s
order by day, team
