import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import ttest_rel

from ranking_core.methods.core.accuracy import calibration_slope, compare, paired_interval


def forecasts(method, probability, has_home_won, margin_error=np.nan):
    columns = {"probability": probability, "has_home_won": has_home_won, "margin_error": margin_error}
    return pd.DataFrame({"method": method, "game_id": range(len(probability)), **columns})


def test_scores_and_differences_pair_games_whatever_the_order_of_rows():
    won = [True, False, True, True]
    sharp = forecasts("sharp", [0.8, 0.4, 0.5, 0.25], won, [3, -4, 0, 5])
    other = forecasts("other", [0.6, 0.7, 0.3, 0.4], won)
    best, worst = compare(pd.concat([other, sharp[::-1]]), against="other").to_dict("records")
    losses = -np.log([[0.8, 0.6, 0.5, 0.25], [0.6, 0.3, 0.3, 0.4]])
    low, high = ttest_rel(*losses).confidence_interval()
    expected = {
        "method": "sharp",
        "games": 4,
        "accuracy": 2.5 / 4,
        "brier": (0.04 + 0.16 + 0.25 + 0.5625) / 4,
        "log_loss": losses[0].mean(),
        "margin_rmse": 12.5**0.5,
        "log_loss_difference_low": low,
        "log_loss_difference_high": high,
    }
    assert {name: best[name] for name in expected} == pytest.approx(expected)
    assert worst["log_loss_difference"] == 0
    assert np.isnan(worst["margin_rmse"])


def test_the_interval_of_a_difference_in_margin_error_covers_the_truth_95_times_in_100():
    random, covered = np.random.default_rng(0), 0
    for _ in range(100):
        luck, drift = random.normal(0, [[12], [5]], (2, 400))
        both = [
            forecasts(name, [0.6] * 400, True, error) for name, error in (("a", luck + drift), ("b", luck))
        ]
        row = compare(pd.concat(both), against="b").set_index("method").loc["a"]
        covered += row["margin_rmse_difference_low"] < 13 - 12 < row["margin_rmse_difference_high"]
    assert 90 <= covered <= 99


@pytest.mark.parametrize("overconfidence", [0.5, 1, 2])
def test_the_calibration_slope_undoes_overconfidence(overconfidence):
    random = np.random.default_rng(0)
    odds = random.normal(0.3, 1, 20_000)
    games = forecasts("a", expit(odds * overconfidence), random.random(len(odds)) < expit(odds))
    assert calibration_slope(games) == pytest.approx(1 / overconfidence, rel=0.05)


def test_a_handful_of_games_gives_no_slope_and_one_game_no_interval():
    assert np.isnan(calibration_slope(forecasts("a", [0.7, 0.6, 0.3], [True, True, False])))
    assert np.isnan(paired_interval(np.array([0.1]))[1:]).all()
