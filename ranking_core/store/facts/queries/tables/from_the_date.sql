select
    league,
    min(date) as first_day
from changed
group by league
