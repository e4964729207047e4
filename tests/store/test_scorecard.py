"""The scorecard's values, on games few enough to score by hand."""

from datetime import date
from math import exp, log

import pytest

from ranking_core.jobs.operate.setup import open_database
from ranking_core.store.results.scorecard import refresh_scorecard
from tests.known_leagues import LEAGUES, NBA

# Boston wins game a by 10 and game b, at Denver, by 4. The line of b has Boston at home.
WORLD = """
    insert into facts.games (
        game_id, season, game_date, stage, status, home_team, away_team, is_neutral,
        home_score, away_score, source, league
    ) values
    ('a', 2024, '2024-01-08', 'regular', 'final', 'BOS', 'DET', false, 110, 100, 'import', 'nba'),
    ('b', 2024, '2024-01-09', 'regular', 'final', 'DEN', 'BOS', true, 100, 104, 'import', 'nba'),
    ('c', 2024, '2024-01-11', 'regular', 'final', 'DEN', 'DET', false, 120, 90, 'import', 'nba'),
    ('d', 2024, '2024-01-10', 'regular', 'scheduled', 'MIA', 'DET', false, null, null, 'import', 'nba');
    insert into facts.lines (
        game_id, game_date, home_team, away_team, is_closing,
        home_spread, home_moneyline, away_moneyline, source, league
    ) values
    ('a', '2024-01-08', 'BOS', 'DET', true, -7, -300, 200, 'import', 'nba'),
    ('b', '2024-01-09', 'BOS', 'DEN', true, -3.5, null, null, 'import', 'nba'),
    ('c', '2024-01-11', 'DEN', 'DET', false, -9, null, null, 'import', 'nba');
    insert into facts.outside_forecasts values ('a', '2024-01-08', 'BOS', 'DET', 'seer', 0, 'import', 'nba');
    insert into facts.matches (
        game_id, league, game_date, end_date, first_team, second_team,
        result, winner, margin_runs, ground, source
    ) values
    ('1', 'test-men', '2023-12-29', '2024-01-02', 'India', 'England', 'runs', 'India', 9, 'Delhi', 'import'),
    ('2', 'test-men', '2023-03-09', '2023-03-13', 'India', 'England', 'draw', null, null, 'Agra', 'import');
    insert into results.predictions (
        league, method, game_id, game_date, as_of, home_team, away_team,
        home_win_probability, draw_probability, home_margin
    ) values
    ('nba', 'power', 'a', '2024-01-08', '2024-01-08', 'BOS', 'DET', 0.8, 0, 7),
    ('nba', 'power', 'b', '2024-01-09', '2024-01-09', 'DEN', 'BOS', 0.5, 0, 0),
    ('nba', 'power', 'c', '2024-01-11', '2024-01-10', 'DEN', 'DET', 0.9, 0, 12),
    ('nba', 'power', 'd', '2024-01-10', '2024-01-10', 'MIA', 'DET', 0.9, 0, 12),
    ('test-men', 'power', '1', '2023-12-29', '2023-12-29', 'India', 'England', 0.6, 0.2, null),
    ('test-men', 'power', '2', '2023-03-09', '2023-03-09', 'India', 'England', 0.5, 0.3, null);
    insert into results.live_predictions (
        league, method, game_id, game_date, as_of, home_team, away_team,
        home_win_probability, draw_probability, made_at
    ) values
    ('nba', 'power', 'a', '2024-01-08', '2024-01-07', 'BOS', 'DET', 0.3, 0, '2024-01-07'),
    ('nba', 'power', 'a', '2024-01-08', '2024-01-08', 'BOS', 'DET', 0.65, 0, '2024-01-08')
"""
MARKET = (0.75 / (0.75 + 1 / 3), 1 / (1 + exp(-0.5)))


@pytest.fixture(scope="module")
def scored(new_settings):
    with open_database(new_settings()) as database:
        database.execute(WORLD)
        for league in (NBA, NBA, LEAGUES["test-men"]):
            with database.transaction():
                refresh_scorecard(database, league, date(2024, 1, 3), date(2024, 1, 10))
        yield lambda query: [pytest.approx(tuple(row)) for row in database.rows(query)]


def test_only_finished_games_forecast_as_of_their_own_date_count(scored):
    assert scored(
        """
        select season, games, accuracy, brier, log_loss, margin_rmse
        from rankings.scorecard where (league, method) = ('nba', 'power')
        """
    ) == [(2024, 2, 0.75, (0.04 + 0.25) / 2, -log(0.8 * 0.5) / 2, 12.5**0.5)]


def test_the_market_is_the_closing_line_without_its_margin_from_its_own_home_side(scored):
    assert scored(
        "select games, accuracy, log_loss, margin_rmse from rankings.scorecard where method = 'market'"
    ) == [(2, 1, -log(MARKET[0] * MARKET[1]) / 2, (9.25 / 2) ** 0.5)]


def test_a_difference_is_on_the_games_that_both_forecast_and_certainty_costs_a_finite_loss(scored):
    assert scored(
        """
        select method, paired_games, log_loss_difference, log_loss_difference_low
        from rankings.scorecard where league = 'nba' order by method
        """
    ) == [
        ("market", 2, log(0.8 * 0.5 / MARKET[0] / MARKET[1]) / 2, None),
        ("power", 2, 0, None),
        ("seer", 1, log(0.8 / 0.0001), None),
    ]


def test_the_last_live_forecast_is_scored_apart_beside_the_line_of_the_same_games(scored):
    assert scored("select method, games, log_loss from rankings.live_scorecard order by method") == [
        ("market", 1, -log(MARKET[0])),
        ("power", 1, -log(0.65)),
    ]


def test_calibration_bands(scored):
    assert scored(
        """
        select probability_from, games, forecast_probability, home_win_share
        from rankings.calibration where (league, method) = ('nba', 'power') order by 1
        """
    ) == [(0.5, 1, 0.5, 0), (0.8, 1, 0.8, 1)]


def test_draws_are_divided_out_and_a_test_that_ends_in_january_counts_in_its_own_year(scored):
    assert scored(
        """
        select season, games, draws, log_loss, log_loss_with_draws
        from rankings.scorecard where league = 'test-men'
        """
    ) == [(2023, 1, 1, -log(0.75), -log(0.6 * 0.3) / 2)]
