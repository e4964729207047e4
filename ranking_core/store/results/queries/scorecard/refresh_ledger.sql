delete from results.ledger_sums
where league = %(league)s and season between %(first_season)s and %(last_season)s;

delete from results.bets
where league = %(league)s and game_date between %(first_bet)s and %(last)s;

insert into results.bets
select * from results.settled_bets  -- noqa: AM04
where league = %(league)s and game_date between %(first_bet)s and %(last)s;

-- Decimals add up the same in any order.
with steps (market, min_edges) as (
    values
        ('spread', array[0, 1, 2, 4]),
        ('total', array[0, 1, 2, 4]),
        ('moneyline', array[0, 0.025, 0.05, 0.1])
),

bets as materialized (
    select
        season,
        is_live,
        price,
        market,
        edge,
        result,
        round(profit::numeric, 9) as profit,
        round(closing_line_value::numeric, 9) as line_value
    from results.bets
    where league = %(league)s and game_date between %(first)s and %(last)s
)

insert into
    results.ledger_sums (
        league, season, is_live, price, market, min_edge,
        bets, won, lost, profit, squared_profit, closed_bets, line_value, squared_line_value
    )
select
    %(league)s,
    b.season,
    b.is_live,
    b.price,
    b.market,
    step.min_edge,
    count(*) as bets,
    count(*) filter (where b.result = 'won') as won,
    count(*) filter (where b.result = 'lost') as lost,
    sum(b.profit) as profit,
    sum(b.profit * b.profit) as squared_profit,
    count(b.line_value) as closed_bets,
    sum(b.line_value) as line_value,
    sum(b.line_value * b.line_value) as squared_line_value
from bets as b
inner join steps on b.market = steps.market
cross join unnest(steps.min_edges) as step (min_edge)
where b.edge >= step.min_edge and b.season between %(first_season)s and %(last_season)s
group by b.season, b.is_live, b.price, b.market, step.min_edge
