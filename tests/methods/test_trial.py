"""The rules by which a fit replaces the last, on a method whose fit is whatever a test says."""

from dataclasses import replace
from datetime import date

import pytest

from benchmarks.simulated_league import LEAGUE, Game
from benchmarks.simulated_nba import simulated_season
from ranking_core.leagues import shipped
from ranking_core.methods import method_of
from ranking_core.methods.core.trial import (
    WINDOWS,
    challenge,
    fewest_held_out,
    fewest_to_learn_from,
    known_on,
)
from ranking_core.methods.generic import bayes_ensemble, wins

GOOD = wins.METHOD.defaults
BAD = {**GOOD, "home_logit": -1.0}
SUMMER = date(2016, 7, 31)


@pytest.fixture(scope="module")
def seasons():
    return [simulated_season(2016), simulated_season(2017)]


def trial(seasons, present, challenger, fitted_through=SUMMER, fit_seasons=2):
    method = replace(wins.METHOD, fit=lambda _seasons, _start: challenger, fit_seasons=fit_seasons)
    return challenge(method, seasons, present, fitted_through, choose_window=False)


def test_a_fit_replaces_the_last_only_if_it_is_no_worse(seasons):
    assert trial(seasons, BAD, GOOD).winner == GOOD
    assert trial(seasons, GOOD, GOOD).winner == GOOD
    assert trial(seasons, GOOD, BAD).winner is None


def test_neither_fit_has_seen_the_games_of_the_trial(seasons):
    seen = []

    def fit(training, start):
        seen.append(training[-1].played["game_date"].max().date())
        return start

    verdict = challenge(replace(wins.METHOD, fit=fit), seasons, GOOD, date(2017, 1, 15), choose_window=False)
    assert date(2017, 1, 15) < seen[0] < date.fromisoformat(verdict.reason.partition(" from ")[2][:10])


def test_the_fit_that_is_kept_has_learned_from_every_game(seasons):
    def fit(training, start):
        return {**start, "games": sum(len(season.played) for season in training)}

    verdict = challenge(
        replace(wins.METHOD, fit=fit, fit_seasons=2), seasons, GOOD, SUMMER, choose_window=False
    )
    assert verdict.winner["games"] == len(seasons[0].played) + len(seasons[1].played)


def test_a_fit_needs_enough_history(seasons):
    verdict = trial(known_on(date(2016, 2, 1), seasons), BAD, GOOD, fitted_through=date.min)
    assert verdict.winner is None
    assert "a fit needs 1000" in verdict.reason


@pytest.mark.parametrize("fitted_through", [date(2017, 4, 10), date(2017, 7, 31)])
def test_a_trial_needs_enough_games_since_the_last_fit(seasons, fitted_through):
    verdict = trial(seasons, BAD, GOOD, fitted_through)
    assert verdict.winner is None
    assert "a trial needs 200" in verdict.reason


def test_with_less_history_than_the_last_fit_had_only_a_clear_win_counts(seasons):
    assert trial(seasons, GOOD, GOOD, fit_seasons=6).winner is None
    assert trial(seasons, BAD, GOOD, fit_seasons=6).winner == GOOD


@pytest.mark.parametrize("choose_window", [False, True])
def test_every_window_is_scored_and_one_is_chosen_only_on_request(seasons, choose_window):
    method = replace(bayes_ensemble.METHOD, fit=lambda _seasons, start: start)
    verdict = challenge(method, seasons, {**method.defaults, "window": 2.0}, date.min, choose_window)
    assert list(verdict.windows) == [2, *WINDOWS]
    best = min(verdict.windows, key=verdict.windows.get)
    assert best > 2
    assert verdict.winner["window"] == (best if choose_window else 2)


def test_the_games_that_a_fit_and_a_trial_need_go_with_the_size_of_a_season():
    leagues = [*map(shipped().get, ("nba", "wnba", "odi-men")), LEAGUE]
    needs = [(fewest_to_learn_from(league), fewest_held_out(league)) for league in leagues]
    assert needs == [(1000, 100), (330, 33), (50, 20), (100, 20)]


def test_a_small_league_comes_to_trial_and_its_draws_are_scored():
    seasons = [season.evidence for season in Game(teams=10).seasons(4)]
    method = method_of(LEAGUE, "colley")
    good, bad = ({**method.defaults, "usual_draws": share} for share in (0.25, 0.95))
    for present, challenger, winner in ((bad, good, good), (good, bad, None)):
        fixed = replace(method, fit=lambda _seasons, _start, fit=challenger: fit)
        assert challenge(fixed, seasons, present, date.min, choose_window=False).winner == winner
