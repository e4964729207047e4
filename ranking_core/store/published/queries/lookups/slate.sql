select * from rankings.slate_on_date(%(league)s, %(day)s, %(method)s)  -- noqa: AM04
