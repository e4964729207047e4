-- Who has beaten the closing spread in the latest season? One row per team.
with choice as materialized (
    select
        league,
        max(season) as season
    from rankings.games
    where league = 'nba' and status = 'final'
    group by league
),

covers as (
    select
        l.home_team,
        l.away_team,
        (g.home_score - g.away_score) * case when l.home_team = g.home_team then 1 else -1 end
        + l.home_spread as home_cover_points
    from rankings.games as g
    inner join choice on g.league = choice.league and g.season = choice.season
    inner join rankings.lines as l on g.league = l.league and g.game_id = l.game_id
    where g.status = 'final' and l.is_closing and l.home_spread is not null
),

sides as (
    select
        unnest(array[home_team, away_team]) as team,
        unnest(array[home_cover_points, -home_cover_points]) as cover_points
    from covers
)

select
    team,
    count(*) filter (where cover_points > 0) as covered,
    count(*) filter (where cover_points < 0) as failed,
    count(*) filter (where cover_points = 0) as pushed,
    round(avg(cover_points)::numeric, 1) as mean_cover_points
from sides
group by team
order by covered desc, team asc;
