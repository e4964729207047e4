-- One row per team: its ratings at thirteen even steps, oldest first.
-- Where a method knows who is out, these are at full strength, against a league at full strength too.
with steps as (
    select
        step.back,
        r.team,
        coalesce(r.full_strength_rating - avg(r.full_strength_rating) over same_day, r.rating) as rating
    from generate_series(0, 12) as step (back)
    cross join
        lateral rankings.on_date(%(league)s, %(as_of)s - step.back * %(trend_step_days)s, %(method)s) as r
    window same_day as (partition by step.back)
)

select
    team,
    array_agg(rating order by back desc) as ratings
from steps
group by team;
