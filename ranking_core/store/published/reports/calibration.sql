-- One row per band of probability, for the forecasts as of each game's date.
select
    method,
    probability_from,
    sum(games) as games,
    sum(games * forecast_probability) / sum(games) as forecast_probability,
    sum(games * home_win_share) / sum(games) as home_win_share
from rankings.calibration
where
    league = %(league)s and method in (%(method)s, 'market')
    and season between %(calibration_from)s and %(season)s
group by method, probability_from
order by method, probability_from;
