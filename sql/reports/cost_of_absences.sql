-- Who misses the most, tonight and over the coming weeks? One row per team with a player out or in doubt.
with choice as materialized (
    select 'nba' as league
),

missing as (
    select
        p.league,
        p.as_of,
        p.team,
        string_agg(
            p.player_name, ', ' order by p.value_points * (1 - p.play_probability) desc, p.player_name asc
        ) as players
    from rankings.players as p
    inner join choice on p.league = choice.league
    where p.status is not null
    group by p.league, p.as_of, p.team
)

select
    m.team,
    round((r.full_strength_rating - r.tonight_rating)::numeric, 1) as points_lost,
    m.players,
    round((r.full_strength_rating - r.rating)::numeric, 1) as points_lost_in_coming_weeks
from missing as m
inner join rankings.history as r
    on m.league = r.league and r.method = 'power' and m.as_of = r.as_of and m.team = r.team
order by points_lost desc, m.team asc;
