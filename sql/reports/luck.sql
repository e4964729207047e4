-- Who has won more than their points deserve? One row per team, with Pythagorean wins at exponent 14.
with choice as materialized (
    select 'nba' as league
),

totals as (
    select
        s.team,
        s.wins,
        (s.games / (1 + (s.opponent_points_per_game / s.points_per_game) ^ 14))::numeric as pythagorean_wins
    from choice
    cross join lateral rankings.team_stats_on_date(choice.league, 'infinity') as s
)

select
    team,
    wins,
    round(pythagorean_wins, 1) as pythagorean_wins,
    round(wins - pythagorean_wins, 1) as lucky_wins
from totals
order by lucky_wins desc, team asc;
