with crowded as (
    select
        g.season,
        side.team,
        min(g.game_date) as first_day,
        max(g.game_date) as last_day,
        count(*) as games
    from facts.games as g
    cross join unnest(array[g.home_team, g.away_team]) as side (team)
    where
        g.league = %(league)s and g.game_date >= %(since)s
        and g.stage = 'regular' and g.status in ('final', 'scheduled')
    group by g.season, side.team
    having count(*) > %(most_games)s
)

select
    min(first_day) as first_day,
    max(last_day) as last_day,
    format(
        'has more than %%s regular-season games a team: %%s', %(most_games)s::integer,
        string_agg(team || ' ' || games, ', ' order by team)
    ) as description
from crowded
group by season
