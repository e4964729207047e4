"""What holds for all seven methods."""

import numpy as np
import pytest
from hypothesis import given, settings

from ranking_core.leagues.method_names import BUILT_IN
from tests.methods.cricket.worlds import TEAMS, daily, forecast, histories, match, rated, table, world

every_method = pytest.mark.parametrize("name", BUILT_IN["cricket"])
any_history = histories(leagues=(None, "t20i-men"))


@every_method
@settings(max_examples=8)
@given(matches=any_history)
def test_a_carried_state_gives_what_the_whole_history_does(name, matches):
    state = rated(name, world(matches, "test-men", 2021), ["2022-01-01"]).state
    evidence, days = world(matches, "test-men"), ["2022-01-01", "2022-06-01", "2023-01-01"]
    carried, whole = rated(name, evidence, days, state), rated(name, evidence, days)
    assert np.isfinite(whole.rating).all()
    assert carried.rating == pytest.approx(whole.rating, abs=1e-7)


@every_method
@settings(max_examples=8)
@given(matches=any_history)
def test_the_order_of_the_teams_makes_no_difference(name, matches):
    backwards = table(name, world(matches, teams=TEAMS[::-1]))
    assert table(name, world(matches)).to_dict() == pytest.approx(backwards.to_dict(), abs=1e-7)


@every_method
def test_without_matches_nobody_is_ranked(name):
    assert not rated(name, world([])).is_ranked.any()
    assert not rated(name, world([match("2022-01-01", "India", "England", "no_result")])).is_ranked.any()


@every_method
def test_a_team_needs_eight_matches(name):
    opponents = {"Australia": 8, "Bangladesh": 7, "England": 15}
    matches = [one for team, count in opponents.items() for one in daily("2022-06-01", count, "India", team)]
    assert np.array(TEAMS)[rated(name, world(matches)).is_ranked[0]].tolist() == [
        "Australia",
        "England",
        "India",
    ]


@every_method
def test_a_few_matches_are_enough_where_nobody_has_more(name):
    evidence = world(daily("2022-06-01", 2, "India", "England"), "test-women")
    assert rated(name, evidence).is_ranked.sum() == 2


@every_method
def test_beating_the_neighbours_does_not_top_the_table(name):
    pairs = [("India", "England"), ("England", "Australia"), ("Australia", "India"), ("India", "Australia")]
    matches = [one for pair in pairs for one in daily("2022-06-01", 8, *pair, "30 runs")]
    matches += daily("2022-06-01", 40, "Norway", "Sweden", "60 runs")
    assert table(name, world(matches, "t20i-men")).idxmax() == "India"


@every_method
@pytest.mark.parametrize("league", ["test-men", "t20i-women"])
def test_forecasts_favour_the_winner_and_the_host_and_add_up(name, league):
    evidence = world(daily("2022-06-01", 2, "India", "England"), league)
    (india, draw), (england, _) = (
        forecast(name, evidence, *sides) for sides in (("India", "England"), ("England", "India"))
    )
    assert india + draw + england == pytest.approx(1)
    assert england < india < forecast(name, evidence, "India", "England", is_neutral=False)[0]
    assert (draw > 0) == (league == "test-men")


def test_elo_moves_by_k_times_the_surprise():
    ratings = table("elo", world([match("2022-01-01", "India", "England", "draw", is_neutral=False)]))
    expected = 1 / (1 + 10 ** (-60 / 400))
    assert ratings["India"] - 1500 == pytest.approx(30 * (0.5 - expected))
    assert ratings["India"] + ratings["England"] == pytest.approx(3000)
