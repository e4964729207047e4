-- Where no line has closed, the last one stands in.
select
    league,
    min(game_date) + 1 as first_day
from changed
group by league
