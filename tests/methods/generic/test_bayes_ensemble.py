from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulated_nba import WORLD, simulated_season
from ranking_core.leagues.evidence import as_days
from ranking_core.methods.core.method import Fixtures
from ranking_core.methods.generic import bayes_ensemble
from tests.methods.generic.seasons import OPENING, TEAMS, games, rated, season_of

ONE_GAME = [(5, 0, 1, 10, False)]
ODDS = [(0, team, price) for team, price in enumerate((900, -150, 120, 5000, 2500, 400))]
PRIOR = [-2, 10, 6, -10, -6, 2]


def test_before_the_first_game_the_rating_is_the_prior_in_the_order_of_the_odds():
    ratings = rated("bayes_ensemble", season_of(ONE_GAME, ODDS), days=[-1, 0])
    assert ratings.is_ranked.all(axis=1).tolist() == [False, True]
    np.testing.assert_allclose(ratings.rating[1], PRIOR)


def test_the_latest_odds_count_where_equal_prices_share_a_value_and_unpriced_teams_come_last():
    later = [(3, 3, 200), (3, 4, 200), (3, 0, 700)]
    prior = rated("bayes_ensemble", season_of(ONE_GAME, ODDS + later), days=[2, 3]).details["prior"]
    np.testing.assert_allclose(prior, [PRIOR, [2, -6, -6, 8, 8, -6]])


def test_without_odds_the_prior_is_last_season_shrunk_toward_zero():
    last_season = rated("bayes_ensemble", season_of([(0, 0, 1, 30, True), (1, 2, 0, 12, True)]))
    opening = rated("bayes_ensemble", season_of(ONE_GAME), days=[0], state=last_season.state, carry_over=0.5)
    assert opening.is_ranked.all()
    assert last_season.rating[0, 1] < -1
    np.testing.assert_allclose(opening.rating, last_season.rating / 2, atol=1e-9)


@settings(max_examples=40)
@given(games, st.integers(1, 6), st.floats(0.5, 40))
def test_it_is_ridge_regression_on_the_games_among_either_teams_latest(games, window, weight):
    games = sorted(games, key=lambda game: game[0])
    own = [[n for n, game in enumerate(games) if team in game[1:3]] for team in range(len(TEAMS))]
    kept = [games[n] for n in sorted({n for numbers in own for n in numbers[-window:]})]
    design = np.zeros((len(kept), len(TEAMS) + 1))
    for row, (_, home, away, _, is_neutral) in zip(design, kept, strict=True):
        row[[home, away, -1]] = 1, -1, not is_neutral
    penalty = np.diag(np.sqrt([weight] * len(TEAMS) + [bayes_ensemble.HOME_WEIGHT]))
    targets = [*(game[3] for game in kept), *penalty @ [*PRIOR, 3]]
    *expected, home_points = np.linalg.lstsq(np.vstack([design, penalty]), targets)[0]

    ratings = rated("bayes_ensemble", season_of(games, ODDS), window=window, prior_weight=weight)
    np.testing.assert_allclose(ratings.rating[0], expected, atol=1e-8)
    assert ratings.games[0].tolist() == abs(design[:, :-1]).sum(axis=0).tolist()
    hosted = Fixtures(*map(np.array, ([0], [OPENING], [0], [1], [False], [False])))
    assert ratings.forecast(hosted).home_margin == pytest.approx([expected[0] - expected[1] + home_points])


def test_a_win_probability_is_the_normal_distributions():
    ratings = rated("bayes_ensemble", season_of(ONE_GAME, ODDS), days=[0], margin_sd=12)
    neutral = Fixtures(*map(np.array, ([0], [OPENING], [1], [0], [True], [False])))
    assert ratings.forecast(neutral).home_win_probability == pytest.approx([0.841345])


@pytest.mark.parametrize("has_odds", [True, False])
def test_it_recovers_the_simulated_worlds_true_strengths(has_odds):
    scores, correlations = [], []
    for number in (2016, 2017):
        season, day = simulated_season(number), date(number, 3, 1)
        season = season if has_odds else replace(season, futures=season.futures[:0])
        truth = np.array([WORLD.strengths("nba", day)[team] for team in season.teams])
        ratings = rated("bayes_ensemble", season, as_days([day]))
        correlations.append(np.corrcoef(ratings.rating[0], truth)[0, 1])
        scores.append((ratings.rating[0] - truth + truth.mean()) / ratings.rating_sd[0])
    assert np.mean(correlations) > (0.85 if has_odds else 0.75)
    assert 0.7 < np.std(scores) < 1.4, "the errors are about as large as rating_sd says"


def test_cross_validation_trusts_good_odds_more_than_shuffled_ones():
    season = simulated_season(2016)
    shuffled = replace(season, futures=season.futures.assign(team=(season.futures["team"] + 7) % 30))
    good, bad = (bayes_ensemble.fit([evidence], bayes_ensemble.DEFAULTS) for evidence in (season, shuffled))
    assert good["prior_weight"] >= 4 * bad["prior_weight"]
    assert good["window"] == 20
