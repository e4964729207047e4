-- One row per team: its ratings, with nobody out, at thirteen even steps, oldest first.
select
    r.team,
    array_agg(coalesce(r.full_strength_rating, r.rating) order by steps_back desc) as ratings
from generate_series(0, 12) as steps_back
cross join lateral rankings.on_date(%(league)s, %(as_of)s - steps_back * %(trend_step_days)s, %(method)s) as r
group by r.team;
