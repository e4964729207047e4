select
    method,
    game_id,
    game_date,
    probability,
    has_home_won,
    margin_error,
    total_error,
    nullif(sign(spread_edge * spread_result), 0) as spread_pick,
    nullif(sign(total_edge * total_result), 0) as total_pick
from results.scored_forecasts
where
    league = %(league)s
    and game_date between %(first)s and %(last)s
    and not is_live
    and has_home_won is not null
