"""The default for a league of bare scores, against known truth."""

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace as redeclare

from benchmarks import generic_accuracy
from benchmarks.generic_accuracy import forecasts, scores
from benchmarks.simulated_league import GAMES, LEAGUE, Game
from ranking_core.methods import method_of
from ranking_core.methods.core.accuracy import log_losses
from ranking_core.methods.generic import elo, power


def first_seasons(game, name="power"):
    method = method_of(LEAGUE, name)
    seasons = (game.seasons(1, seed)[0].evidence for seed in range(8))
    return pd.concat(forecasts(method, [evidence], method.defaults) for evidence in seasons)


@pytest.mark.parametrize("kind", ["football", "football, no home advantage", "rugby"])
def test_untuned_it_is_calibrated_in_the_first_season_and_beats_elo(kind):
    games = first_seasons(GAMES[kind])
    found = scores(games)
    assert 0.85 < found["slope"] < 1.15
    assert found["draws_forecast"] == pytest.approx(found["draws"], abs=0.02)
    assert np.polyfit(games["margin"], games["home_margin"], 1)[0] == pytest.approx(1, abs=0.15)
    assert found["excess"] < scores(first_seasons(GAMES[kind], "elo"))["excess"]


def test_ratings_are_in_the_leagues_units_and_as_wrong_as_rating_sd_says():
    errors = []
    for seed in range(8):
        state = {}
        for evidence, truth in Game(points_per_goal=7).seasons(2, seed):
            ratings = power.rate(evidence, np.array([evidence.next_first_day]), power.DEFAULTS, state)
            state = ratings.state
            errors.append((ratings.rating[0] - truth) / ratings.rating_sd[0])
    assert 0.7 < np.std(errors) < 1.2


def test_a_season_opens_with_a_share_of_the_last_and_more_doubt():
    league = redeclare(LEAGUE, declared_teams=tuple("ABCDEF"))
    (before, _), (after, _) = Game(teams=6).seasons(2, league=league)
    turn = np.array([after.first_day])
    closing = power.rate(before, turn, power.DEFAULTS, {})
    opening = power.rate(after, turn, {**power.DEFAULTS, "carry_over": 0.5}, closing.state)
    assert opening.is_ranked.all()
    np.testing.assert_allclose(opening.rating, closing.rating / 2, atol=0.06)
    assert (opening.rating_sd > closing.rating_sd).all()


def test_a_fit_finds_out_whether_strength_lasts():
    lasting = [season.evidence for season in Game(teams=14, spread=0.3).seasons(3)]
    redrawn = [Game(teams=14, spread=0.3).seasons(3, seed)[seed].evidence for seed in range(3)]
    kept, lost = (power.fit(seasons, power.DEFAULTS)["carry_over"] for seasons in (lasting, redrawn))
    assert kept > 0.75 > 0.6 > lost


def test_on_real_basketball_scores_it_beats_elo(real_seasons):
    seasons = [real_seasons("nba")[season] for season in range(2015, 2020)]
    ours, theirs = (log_losses(m.rate, seasons, m.defaults).mean() for m in (power.METHOD, elo.METHOD))
    assert ours < theirs


def test_the_benchmark_scores_each_kind_of_league(capsys):
    generic_accuracy.main(leagues=1, method=["wins"])
    printed = capsys.readouterr().out
    assert all(kind in printed for kind in GAMES)
