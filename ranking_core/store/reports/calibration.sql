-- One row per band of probability, for the forecasts as of each game's date.
select method, season, probability_from, games, forecast_probability, home_win_share
from rankings.calibration
where league = %(league)s and season = %(season)s and method in (%(method)s, 'market')
order by method, probability_from;
