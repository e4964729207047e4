-- Why does each offence score? One row per team: Dean Oliver's four factors in the latest season.
with choice as materialized (
    select
        league,
        max(season) as season
    from rankings.box_scores
    where league = 'nba'
    group by league
)

select
    b.team,
    round(sum(b.field_goals_made + 0.5 * b.threes_made) / sum(b.field_goals_attempted), 3)
        as effective_field_goal_rate,
    round(sum(b.turnovers) / sum(b.field_goals_attempted + 0.44 * b.free_throws_attempted + b.turnovers), 3)
        as turnover_rate,
    round(sum(b.offensive_rebounds)::numeric / sum(b.offensive_rebounds + opponent.defensive_rebounds), 3)
        as offensive_rebound_rate,
    round(sum(b.free_throws_made)::numeric / sum(b.field_goals_attempted), 3) as free_throw_rate
from rankings.box_scores as b
inner join choice on b.league = choice.league and b.season = choice.season
inner join rankings.box_scores as opponent
    on b.league = opponent.league and b.game_id = opponent.game_id and b.opponent = opponent.team
group by b.team
order by effective_field_goal_rate desc, b.team asc;
