-- A game's id begins with its date.
select
    league,
    left(min(game_id), 10)::date + 1 as first_day
from changed
group by league
