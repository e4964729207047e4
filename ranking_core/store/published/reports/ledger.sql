-- What a stake of 1 on each edge would have earned, over all seasons.
select
    is_live,
    price,
    market,
    min_edge,
    bets,
    won,
    lost,
    pushed,
    win_share,
    profit,
    roi,
    roi_low,
    roi_high,
    closing_line_value,
    closing_line_value_low,
    closing_line_value_high
from rankings.ledger
where league = %(league)s and season is null
order by is_live desc, price desc, market = 'moneyline' asc, market asc, min_edge asc;
