"""The methods beside `power`: against independent implementations, and what holds for any season."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import classic_peers
from benchmarks.simulated_nba import simulated_season
from ranking_core.methods import method_of
from ranking_core.methods.core.accuracy import log_losses
from ranking_core.methods.core.method import Fixtures, result_days
from tests.methods.generic.seasons import NBA, TEAMS, games, rated, season_of

METHODS = [name for name in NBA.methods if name != "power"]
PLAIN_ELO = {"margin_power": 0, "home_advantage": 0}
few = settings(max_examples=15)


def every_pairing(is_neutral):
    home, away = np.array(list(permutations(range(len(TEAMS)), 2))).T
    zeros = np.zeros_like(home)
    return Fixtures(
        zeros, zeros.astype("datetime64[D]"), home, away, np.full(len(home), is_neutral), zeros > 0
    )


@pytest.fixture(scope="module")
def autumn():
    """The first 300 games of a simulated season, and two of its mornings."""
    season = simulated_season(2016)
    days = result_days(season)[[150, 300]]
    return replace(season, games=season.games[result_days(season) <= days[-1]]), days


@pytest.mark.parametrize(
    ("name", "peer"),
    [("massey", "elote"), ("massey", "rankit"), ("colley", "elote"), ("colley", "rankit"), ("elo", "elote")],
)
def test_it_agrees_with_an_independent_implementation(autumn, name, peer):
    theirs = classic_peers.PEERS[name][peer](*autumn)()
    tolerance = 1e-4 if peer == "rankit" else 1e-6  # rankit iterates, and stops early.
    np.testing.assert_allclose(rated(name, *autumn, **PLAIN_ELO).rating, theirs, atol=tolerance)


def test_pagerank_agrees_with_networkx(autumn):
    theirs = classic_peers.networkx(*autumn, tolerance=1e-13)()
    np.testing.assert_allclose(rated("pagerank", *autumn).rating, theirs, atol=1e-9)


def test_the_benchmark_times_each_method_beside_its_peers(capsys):
    classic_peers.main(days=8, repeats=1)
    lines = capsys.readouterr().out.splitlines()
    assert [line.partition(":")[0] for line in lines[1:]] == ["massey", "colley", "pagerank", "elo"]
    assert all("times ours" in line for line in lines[1:])


@few
@given(games)
def test_ensemble_is_the_pseudo_inverse_even_before_the_schedule_links_everyone(games):
    design = np.zeros((len(games), len(TEAMS) + 1))
    for row, (_, home, away, _, is_neutral) in zip(design, games, strict=True):
        row[[home, away, -1]] = 1, -1, not is_neutral
    expected = np.linalg.pinv(design) @ [game[3] for game in games]
    np.testing.assert_allclose(rated("ensemble", season_of(games)).rating[0], expected[:-1], atol=1e-6)


def test_wins_counts_a_game_from_the_next_morning():
    season = season_of([(0, 0, 1, 5, False), (1, 2, 0, -3, False), (1, 1, 3, 9, True)])
    ratings = rated("wins", season, days=[0, 1, 2])
    assert ratings.rating[:, :4].tolist() == [[0, 0, 0, 0], [1, 0, 0, 0], [2, 1, 0, 0]]
    assert ratings.is_ranked.all(axis=1).tolist() == [False, True, True]


def test_elo_pays_for_the_margin_and_discounts_a_home_win():
    def gain(margin, is_neutral):
        return rated("elo", season_of([(0, 0, 1, margin, is_neutral)])).rating[0, 0] - 1500

    assert gain(10, True) == pytest.approx(10)
    assert gain(40, True) == pytest.approx(20)
    assert gain(10, False) == pytest.approx(20 / (1 + 10 ** (70 / 400)))


def test_elo_carries_part_of_a_rating_over_and_starts_a_new_team_at_the_average():
    state = {"teams": np.array(["BOS", "ATL", "SEA"]), "elo": np.array([1600.0, 1400.0, 1500.0])}
    opening = rated("elo", season_of([(0, 0, 1, 5, False)]), days=[0], state=state)
    assert opening.rating[0].tolist() == [1425, 1575, 1500, 1500, 1500, 1500]


@few
@given(games, st.randoms())
def test_the_order_of_a_days_games_changes_nothing(games, random):
    shuffled = random.sample(games, len(games))
    for name in set(METHODS) - {"elo"}:
        first, second = (rated(name, season_of(order), [2, 30], window=99) for order in (games, shuffled))
        np.testing.assert_allclose(first.rating, second.rating, atol=1e-7, err_msg=name)


@few
@given(games, st.permutations(range(len(TEAMS))))
def test_a_teams_place_in_the_list_changes_nothing(games, place):
    renamed = [(day, place[home], place[away], *rest) for day, home, away, *rest in games]
    for name in METHODS:
        first, second = (rated(name, season_of(season)).rating[0] for season in (games, renamed))
        np.testing.assert_allclose(first, second[place], atol=1e-7, err_msg=name)


@pytest.mark.parametrize("name", sorted(set(METHODS) - {"elo"}))
def test_equal_records_give_exactly_equal_ratings(name):
    everyone_wins_at_home = [(0, home, away, 7, False) for home, away in permutations(range(len(TEAMS)), 2)]
    assert len(set(rated(name, season_of(everyone_wins_at_home)).rating[0])) == 1


@few
@given(games)
def test_no_forecast_is_certain_and_a_neutral_floor_favours_nobody(games):
    season, neutral = season_of(games * 3), every_pairing(is_neutral=True)
    turned = neutral._replace(home=neutral.away, away=neutral.home)
    for name in METHODS:
        forecast = rated(name, season).forecast
        chances = forecast(every_pairing(is_neutral=False)).home_win_probability
        assert ((chances > 0.005) & (chances < 0.995)).all(), name
        both = forecast(neutral).home_win_probability + forecast(turned).home_win_probability
        np.testing.assert_allclose(both, 1, err_msg=name)


@pytest.mark.parametrize("name", METHODS)
def test_a_fit_mends_a_wrong_scale_for_a_later_season(name):
    method = method_of(NBA, name)
    wrong = {"margin_sd": 6.0, "logit_per_rating": 3 * method.defaults.get("logit_per_rating", 0)}
    start = {key: wrong.get(key, value) for key, value in method.defaults.items()}
    fit = method.fit([simulated_season(2016)], start)
    before, after = (log_losses(method.rate, [simulated_season(2017)], p).mean() for p in (start, fit))
    assert after < min(before - 0.01, np.log(2))
