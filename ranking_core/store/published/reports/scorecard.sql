-- One row per forecaster: how its forecasts as of each game's date did.
select
    method,
    season,
    games,
    log_loss,
    brier,
    accuracy,
    margin_rmse,
    log_loss_with_draws,
    paired_games,
    log_loss_difference,
    log_loss_difference_low,
    log_loss_difference_high,
    total_rmse,
    spread_picks,
    spread_accuracy,
    total_picks,
    total_accuracy
from rankings.scorecard
where league = %(league)s and season = %(season)s and games > 0
order by log_loss, method;
