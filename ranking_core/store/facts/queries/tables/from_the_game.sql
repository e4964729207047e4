-- A game alters its own day's forecasts.
select
    league,
    min(game_date) as first_day
from changed
group by league
