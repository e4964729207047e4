select
    league,
    min(game_date) as first_day
from facts.matches
where game_id in (select changed.game_id from changed)
group by league
