-- One row per band of probability, for the last forecasts stored before each game.
select
    method,
    season,
    probability_from,
    games,
    forecast_probability,
    home_win_share
from rankings.live_calibration
where league = %(league)s and season = %(season)s and method in (%(method)s, 'market')
order by method, probability_from;
