-- One row per season and forecaster, for the last thirty seasons.
select
    season,
    method,
    games,
    log_loss
from rankings.scorecard
where league = %(league)s and season between %(season)s - 29 and %(season)s and games >= 20
order by method, season;
