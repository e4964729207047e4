-- What would a stake of 1 on each moneyline earn, if we were right? One row per game to come and side.
-- The market scores better than any method here, so a large value more often means news that we lack.
with sides as (
    select
        game_date,
        price_age_hours,
        unnest(array[home_team, away_team]) as team,
        unnest(array[away_team, home_team]) as opponent,
        unnest(array[market_home_moneyline, market_away_moneyline]) as moneyline,
        unnest(array[home_win_probability, 1 - home_win_probability]) as win_probability
    from rankings.slate_on_date('nba')
),

priced as (
    select
        *,
        case when moneyline > 0 then moneyline / 100.0 else -100.0 / moneyline end as profit_if_won
    from sides
    where moneyline is not null and win_probability is not null
)

select
    game_date,
    team,
    opponent,
    moneyline,
    round(win_probability::numeric, 3) as win_probability,
    round((win_probability * profit_if_won - (1 - win_probability))::numeric, 3) as expected_profit,
    round(price_age_hours::numeric, 1) as price_age_hours
from priced
order by expected_profit desc, team asc;
