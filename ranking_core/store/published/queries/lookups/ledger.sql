select
    l.*,  -- noqa: AM04
    i.is_simulated
from rankings.ledger as l
cross join rankings.instance as i
where l.league = %(league)s and l.season is not distinct from %(season)s
order by l.is_live desc, l.price desc, l.market = 'moneyline' asc, l.market asc, l.min_edge asc
