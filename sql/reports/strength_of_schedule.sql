-- Whose schedule has been hardest, and whose will be? One row per team: its opponents' mean rating today.
with choice as materialized (
    select
        league,
        max(season) as season
    from rankings.games
    where league = 'nba' and stage = 'regular'
    group by league
),

sides as (
    select
        g.league,
        g.status,
        unnest(array[g.home_team, g.away_team]) as team,
        unnest(array[g.away_team, g.home_team]) as opponent
    from rankings.games as g
    inner join choice on g.league = choice.league and g.season = choice.season
    where g.stage = 'regular'
)

select
    s.team,
    count(*) filter (where s.status = 'final') as games_played,
    round(avg(l.rating) filter (where s.status = 'final')::numeric, 2) as opponents_so_far,
    count(*) filter (where s.status = 'scheduled') as games_left,
    round(avg(l.rating) filter (where s.status = 'scheduled')::numeric, 2) as opponents_to_come
from sides as s
inner join rankings.latest as l on s.league = l.league and s.opponent = l.team
group by s.team
order by opponents_so_far desc, s.team asc;
