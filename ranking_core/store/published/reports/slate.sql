-- One row per basketball game to come: our prices beside the market's.
select *  -- noqa: AM04
from rankings.slate_on_date(%(league)s, %(chosen_day)s, %(method)s);
