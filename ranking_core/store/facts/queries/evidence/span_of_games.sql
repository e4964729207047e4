with games as (
    select
        min(game_date) as first_day,
        max(game_date) as last_day
    from facts.games
    where league = %(league)s
),

futures as (
    select
        min(date) as first_day,
        max(date) as last_day
    from facts.futures
    where league = %(league)s
)

select
    least(g.first_day, f.first_day) as first_day,
    greatest(g.last_day, f.last_day) as last_day
from games as g
cross join futures as f
