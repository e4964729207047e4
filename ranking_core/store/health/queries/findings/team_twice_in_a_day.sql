with crowded as (
    select
        g.game_date,
        side.team,
        max(g.game_id) as game_id,
        string_agg(g.game_id, ' and ' order by g.game_id) as games
    from facts.games as g
    cross join unnest(array[g.home_team, g.away_team]) as side (team)
    where g.league = %(league)s and g.game_date >= %(since)s and g.status in ('final', 'scheduled')
    group by g.game_date, side.team
    having count(*) > 1
)

select distinct on (game_id)
    game_date as first_day,
    game_date as last_day,
    game_id,
    format('%%s plays twice in a day: %%s', team, games) as description
from crowded
order by game_id, team
