select
    min(game_date) as first_day,
    max(end_date) as last_day
from facts.matches
where league = any(%(family)s)
