-- What would a stake of 1 on each moneyline earn, if power were right? One row per game to come and side.
-- The market scores better than any method here, so a large value more often means news that we lack.
with choice as materialized (
    select 'nba' as league
),

sides as (
    select
        g.league,
        g.game_id,
        g.game_date,
        unnest(array[l.home_team, l.away_team]) as team,
        unnest(array[l.away_team, l.home_team]) as opponent,
        unnest(array[l.home_moneyline, l.away_moneyline]) as moneyline
    from rankings.games as g
    inner join choice on g.league = choice.league
    inner join rankings.lines as l on g.league = l.league and g.game_id = l.game_id
    where g.status = 'scheduled'
),

priced as (
    select
        s.game_date,
        s.team,
        s.opponent,
        s.moneyline,
        case when s.moneyline > 0 then s.moneyline / 100.0 else -100.0 / s.moneyline end as profit_if_won,
        case
            when s.team = p.home_team then p.home_win_probability
            else 1 - p.home_win_probability - p.draw_probability
        end as win_probability
    from sides as s
    inner join rankings.predictions as p
        on s.league = p.league and s.game_id = p.game_id and p.method = 'power'
    where s.moneyline is not null
)

select
    game_date,
    team,
    opponent,
    moneyline,
    round(win_probability::numeric, 3) as win_probability,
    round((win_probability * profit_if_won - (1 - win_probability))::numeric, 3) as expected_profit
from priced
order by expected_profit desc, team asc;
