-- Why does each offence score? One row per team: Dean Oliver's four factors in the latest regular season.
with choice as materialized (
    select 'nba' as league
)

select
    s.team,
    round(s.effective_field_goal_rate::numeric, 3) as effective_field_goal_rate,
    round(s.turnover_rate::numeric, 3) as turnover_rate,
    round(s.offensive_rebound_rate::numeric, 3) as offensive_rebound_rate,
    round(s.free_throw_rate::numeric, 3) as free_throw_rate
from choice
cross join lateral rankings.team_stats_on_date(choice.league, 'infinity') as s
where s.box_score_games > 0
order by effective_field_goal_rate desc, s.team asc;
