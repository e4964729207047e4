-- How did a team's season go? One row per game, with its record after it and its rating before it.
with choice as materialized (
    select
        league,
        'BOS' as team,
        max(season) as season
    from rankings.games
    where league = 'nba' and status = 'final'
    group by league
),

played as (
    select
        choice.league,
        choice.team,
        g.game_date,
        g.stage,
        g.home_team = choice.team as is_home,
        case when g.home_team = choice.team then g.away_team else g.home_team end as opponent,
        (g.home_score - g.away_score) * case when g.home_team = choice.team then 1 else -1 end as margin
    from rankings.games as g
    inner join choice
        on g.league = choice.league and g.season = choice.season and choice.team in (g.home_team, g.away_team)
    where g.status = 'final'
)

select
    p.game_date,
    p.stage,
    p.opponent,
    p.is_home,
    p.margin,
    r.rank as rank_before,
    round(r.rating::numeric, 1) as rating_before,
    count(*) filter (where p.margin > 0) over so_far as wins,
    count(*) filter (where p.margin < 0) over so_far as losses
from played as p
left join rankings.on_date(p.league, p.game_date) as r on p.team = r.team
window so_far as (order by p.game_date)
order by p.game_date;
