-- Who has won more than their points deserve? One row per team, with Pythagorean wins at exponent 14.
with choice as materialized (
    select
        league,
        max(season) as season
    from rankings.games
    where league = 'nba' and status = 'final'
    group by league
),

sides as (
    select
        unnest(array[g.home_team, g.away_team]) as team,
        unnest(array[g.home_score, g.away_score]) as scored,
        unnest(array[g.away_score, g.home_score]) as allowed
    from rankings.games as g
    inner join choice on g.league = choice.league and g.season = choice.season
    where g.stage = 'regular' and g.status = 'final'
),

totals as (
    select
        team,
        count(*) filter (where scored > allowed) as wins,
        count(*) / (1 + (sum(allowed)::numeric / sum(scored)) ^ 14) as pythagorean_wins
    from sides
    group by team
)

select
    team,
    wins,
    round(pythagorean_wins, 1) as pythagorean_wins,
    round(wins - pythagorean_wins, 1) as lucky_wins
from totals
order by lucky_wins desc, team asc;
