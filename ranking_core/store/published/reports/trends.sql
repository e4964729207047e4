-- One row per team: its ratings at thirteen even steps, oldest first.
select
    r.team,
    array_agg(r.rating order by step.back desc) as ratings
from generate_series(0, 12) as step (back)
cross join lateral rankings.on_date(%(league)s, %(as_of)s - step.back * %(trend_step_days)s, %(method)s) as r
group by r.team;
