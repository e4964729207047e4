-- depends: 0004_rankings
-- How well each forecaster did. Publishing refreshes results.score_sums, and the public views add it up.

-- One row per finished game with a winner, or drawn. A tie or a washout says nothing about a forecast.
create view results.outcomes as
select
    game_id,
    'nba' collate "C" as league,
    season,
    home_team,
    case when home_score > away_score then home_team else away_team end as winner,
    home_score - away_score as home_margin
from facts.nba_games
where status = 'final'
union all
select
    game_id,
    league,
    extract(year from game_date)::smallint as season,
    first_team as home_team,
    winner,
    null::smallint as home_margin
from facts.matches
where winner is not null or result = 'draw';

-- Without moneylines, a spread is read at the usual seven points to a unit of log odds.
create view rankings.market_forecasts as
with payouts as (
    select
        game_id,
        game_date,
        home_team,
        is_closing,
        home_spread,
        (abs(home_moneyline) / 100::float8) ^ sign(home_moneyline) as home_payout,
        (abs(away_moneyline) / 100::float8) ^ sign(away_moneyline) as away_payout
    from facts.lines
    where home_spread is not null or num_nonnulls(home_moneyline, away_moneyline) = 2
)

select
    game_id,
    game_date,
    home_team,
    is_closing,
    coalesce(
        (1 + away_payout) / (2 + home_payout + away_payout), 1 / (1 + exp(home_spread / 7))
    ) as home_win_probability,
    -home_spread as home_margin
from payouts;

comment on view rankings.market_forecasts is
'One row per NBA game with a spread or moneylines: what its latest line forecasts.';
comment on column rankings.market_forecasts.game_id is 'The game, as in games.';
comment on column rankings.market_forecasts.game_date is 'Its date in New York.';
comment on column rankings.market_forecasts.home_team is
'The side that the line takes as home. On a neutral floor, games can name the other.';
comment on column rankings.market_forecasts.is_closing is
'Whether this was the last line before tip-off. Only those are scored, as market.';
comment on column rankings.market_forecasts.home_win_probability is
'From the moneylines without the bookmaker''s margin, or else from the spread.';
comment on column rankings.market_forecasts.home_margin is
'The points by which the spread favours the home team.';

-- One row per finished game and forecaster, and again for the last live forecast and its game's line.
create view results.scored_forecasts as
with forecasts as (
    select
        false as is_live,
        league,
        game_id,
        game_date,
        method,
        home_team,
        home_win_probability,
        draw_probability,
        home_margin
    from results.predictions
    where as_of = game_date
    union all
    select
        false as is_live,
        'nba' as league,
        game_id,
        game_date,
        'market' as method,
        home_team,
        home_win_probability,
        0 as draw_probability,
        home_margin
    from rankings.market_forecasts
    where is_closing
    union all
    select
        false as is_live,
        'nba' as league,
        game_id,
        game_date,
        forecaster as method,
        home_team,
        least(greatest(home_win_probability, 0.0001), 0.9999) as home_win_probability,
        0 as draw_probability,
        null as home_margin
    from facts.outside_forecasts
    union all
    select
        true as is_live,
        p.league,
        p.game_id,
        p.game_date,
        p.method,
        p.home_team,
        p.home_win_probability,
        p.draw_probability,
        p.home_margin
    from results.live_predictions as p
    where
        not exists (
            select 1 from results.live_predictions as later
            where
                later.game_id = p.game_id
                and later.method = p.method
                and later.live_prediction_id > p.live_prediction_id
        )
    union all
    select
        true as is_live,
        'nba' as league,
        m.game_id,
        m.game_date,
        'market' as method,
        m.home_team,
        m.home_win_probability,
        0 as draw_probability,
        m.home_margin
    from rankings.market_forecasts as m
    where m.is_closing and m.game_id in (select p.game_id from results.live_predictions as p)
),

-- Sources can differ on who is at home on a neutral floor, so everything is from the forecast's own side.
given_a_winner as (
    select
        f.is_live,
        f.league,
        o.season,
        f.game_date,
        f.game_id,
        f.method,
        f.draw_probability,
        f.home_win_probability / (1 - f.draw_probability) as probability,
        o.winner = f.home_team as has_home_won,
        f.home_margin - case when f.home_team = o.home_team then o.home_margin else -o.home_margin end
            as margin_error
    from forecasts as f
    inner join results.outcomes as o on f.game_id = o.game_id and f.league = o.league
)

select
    is_live,
    league,
    season,
    game_date,
    game_id,
    method,
    draw_probability,
    probability,
    has_home_won,
    margin_error,
    case when has_home_won then probability when not has_home_won then 1 - probability end
        as winner_probability
from given_a_winner;

-- Sums over scored_forecasts, by band of the home side's probability: 0 is below 0.1. Draws have no band.
-- A difference is from the log loss of the league's default method, on a game that both forecast.
create table results.score_sums (
    league text collate "C" not null,
    is_live boolean not null,
    season smallint not null,
    method text collate "C" not null,
    band smallint,
    games integer not null,
    draws integer not null,
    home_wins integer not null,
    probability double precision,
    accuracy double precision,
    brier double precision,
    log_loss double precision,
    margins integer not null,
    squared_margin_error double precision,
    log_loss_with_draws double precision,
    paired_games integer not null,
    difference double precision,
    squared_difference double precision,
    unique (league, is_live, season, method, band)
);

create view results.scorecards as
with means as (
    select
        is_live,
        league,
        season,
        method,
        sum(games) as games,
        sum(accuracy) / sum(games) as accuracy,
        sum(brier) / sum(games) as brier,
        sum(log_loss) / sum(games) as log_loss,
        sqrt(sum(squared_margin_error) / sum(margins)) as margin_rmse,
        sum(draws) as draws,
        sum(log_loss_with_draws) / sum(games + draws) as log_loss_with_draws,
        sum(paired_games) as paired_games,
        sum(difference) / sum(paired_games) as log_loss_difference,
        sum(squared_difference) / sum(paired_games) as mean_square
    from results.score_sums
    group by is_live, league, season, method
)

select
    *,
    case
        when paired_games >= 30
            then 1.96 * sqrt(greatest(mean_square - log_loss_difference ^ 2, 0) / (paired_games - 1))
    end as reach
from means;

create view results.calibrations as
select
    is_live,
    league,
    season,
    method,
    games,
    band / 10::float8 as probability_from,
    probability / games as forecast_probability,
    home_wins::float8 / games as home_win_share
from results.score_sums
where band is not null;

create view rankings.scorecard as
select
    league,
    season,
    method,
    games,
    accuracy,
    brier,
    log_loss,
    margin_rmse,
    draws,
    log_loss_with_draws,
    paired_games,
    log_loss_difference,
    log_loss_difference - reach as log_loss_difference_low,
    log_loss_difference + reach as log_loss_difference_high
from results.scorecards
where not is_live;

comment on view rankings.scorecard is
'One row per league, season and method: how its forecasts as of each game''s date did, replayed or not.';
comment on column rankings.scorecard.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.scorecard.season is
'The year in which the season ends; in cricket, the year of the match''s first day.';
comment on column rankings.scorecard.method is
'A rating method; market, for the closing line; or an outside forecaster.';
comment on column rankings.scorecard.games is
'Games with a winner that this method forecast. The next four columns are over these.';
comment on column rankings.scorecard.accuracy is
'The share of games that its favourite won. An even forecast counts half.';
comment on column rankings.scorecard.brier is
'Mean squared error of the win probability, given a winner. A coin scores 0.25.';
comment on column rankings.scorecard.log_loss is
'Mean of -ln(the winner''s probability, given a winner). A coin scores 0.693.';
comment on column rankings.scorecard.margin_rmse is
'Root mean squared error of the margin, in points. Null without forecast margins.';
comment on column rankings.scorecard.draws is
'Drawn Tests that it forecast. They count only in log_loss_with_draws.';
comment on column rankings.scorecard.log_loss_with_draws is
'Tests: log loss over home win, draw and away win. Even thirds score 1.099.';
comment on column rankings.scorecard.paired_games is
'Those of its games that the league''s default method forecast too.';
comment on column rankings.scorecard.log_loss_difference is
'Its log loss less the default method''s, on the paired games. Below zero is better.';
comment on column rankings.scorecard.log_loss_difference_low is
'The lower end of that difference''s 95% interval. Null under 30 paired games.';
comment on column rankings.scorecard.log_loss_difference_high is 'The upper end of that interval.';

create view rankings.live_scorecard as
select
    league,
    season,
    method,
    games,
    accuracy,
    brier,
    log_loss,
    margin_rmse,
    draws,
    log_loss_with_draws,
    paired_games,
    log_loss_difference,
    log_loss_difference - reach as log_loss_difference_low,
    log_loss_difference + reach as log_loss_difference_high
from results.scorecards
where is_live;

comment on view rankings.live_scorecard is
'One row per league, season and method: how its last forecasts stored before tip-off did.';
comment on column rankings.live_scorecard.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.live_scorecard.season is
'The year in which the season ends; in cricket, the year of the match''s first day.';
comment on column rankings.live_scorecard.method is
'A rating method; market, for the closing line; or an outside forecaster.';
comment on column rankings.live_scorecard.games is
'Games with a winner that this method forecast. The next four columns are over these.';
comment on column rankings.live_scorecard.accuracy is
'The share of games that its favourite won. An even forecast counts half.';
comment on column rankings.live_scorecard.brier is
'Mean squared error of the win probability, given a winner. A coin scores 0.25.';
comment on column rankings.live_scorecard.log_loss is
'Mean of -ln(the winner''s probability, given a winner). A coin scores 0.693.';
comment on column rankings.live_scorecard.margin_rmse is
'Root mean squared error of the margin, in points. Null without forecast margins.';
comment on column rankings.live_scorecard.draws is
'Drawn Tests that it forecast. They count only in log_loss_with_draws.';
comment on column rankings.live_scorecard.log_loss_with_draws is
'Tests: log loss over home win, draw and away win. Even thirds score 1.099.';
comment on column rankings.live_scorecard.paired_games is
'Those of its games that the league''s default method forecast too.';
comment on column rankings.live_scorecard.log_loss_difference is
'Its log loss less the default method''s, on the paired games. Below zero is better.';
comment on column rankings.live_scorecard.log_loss_difference_low is
'The lower end of that difference''s 95% interval. Null under 30 paired games.';
comment on column rankings.live_scorecard.log_loss_difference_high is 'The upper end of that interval.';

create view rankings.calibration as
select
    league,
    season,
    method,
    probability_from,
    games,
    forecast_probability,
    home_win_share
from results.calibrations
where not is_live;

comment on view rankings.calibration is
'One row per league, season, method and band of probability, for the forecasts in scorecard.';
comment on column rankings.calibration.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.calibration.season is
'The year in which the season ends; in cricket, the year of the match''s first day.';
comment on column rankings.calibration.method is
'A rating method; market, for the closing line; or an outside forecaster.';
comment on column rankings.calibration.probability_from is
'The lower edge of a band of home win probability, 0.1 wide, given a winner.';
comment on column rankings.calibration.games is 'Games with a winner whose forecast fell in the band.';
comment on column rankings.calibration.forecast_probability is
'Their mean home win probability, given a winner.';
comment on column rankings.calibration.home_win_share is
'The share of them that the home team won. Near forecast_probability is good.';

create view rankings.live_calibration as
select
    league,
    season,
    method,
    probability_from,
    games,
    forecast_probability,
    home_win_share
from results.calibrations
where is_live;

comment on view rankings.live_calibration is
'One row per league, season, method and band of probability, for the forecasts in live_scorecard.';
comment on column rankings.live_calibration.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.live_calibration.season is
'The year in which the season ends; in cricket, the year of the match''s first day.';
comment on column rankings.live_calibration.method is
'A rating method; market, for the closing line; or an outside forecaster.';
comment on column rankings.live_calibration.probability_from is
'The lower edge of a band of home win probability, 0.1 wide, given a winner.';
comment on column rankings.live_calibration.games is 'Games with a winner whose forecast fell in the band.';
comment on column rankings.live_calibration.forecast_probability is
'Their mean home win probability, given a winner.';
comment on column rankings.live_calibration.home_win_share is
'The share of them that the home team won. Near forecast_probability is good.';
