-- The first game of a team that the declaration does not have in that season.
select
    side.team,
    g.game_date
from rankings.games as g
cross join unnest(array[g.home_team, g.away_team]) as side (team)
where
    g.league = %(league)s and g.game_date between %(first)s and %(last)s
    and not side.team = any(%(teams)s::text[])
order by g.game_date, side.team
limit 1
