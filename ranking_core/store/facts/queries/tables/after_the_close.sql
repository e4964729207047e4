select
    league,
    min(game_date) + 1 as first_day
from changed
where is_closing
group by league
