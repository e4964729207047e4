"""A league of clubs, and the methods that need only scores in cricket."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.generic_accuracy import forecasts
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import as_days
from ranking_core.leagues.method_names import BUILT_IN
from ranking_core.methods import method_of
from ranking_core.methods.core.tables import rating_rows
from tests.methods.cricket.worlds import (
    CLUBS,
    TEAMS,
    daily,
    forecast,
    match,
    rated,
    table,
    tossed_seasons,
    world,
)

BORROWED = [name for name in shipped()["odi-men"].available_methods if name not in BUILT_IN["cricket"]]
SEASONS = tossed_seasons()


@pytest.mark.parametrize("name", CLUBS.available_methods)
def test_forecasts_of_coin_tosses_stay_humble_before_a_fit_and_after_many(name):
    method = method_of(CLUBS, name)
    fitted = method.fit(SEASONS[:2], method.defaults)
    assert method.fit(SEASONS[:2], fitted) == fitted
    for parameters in (method.defaults, fitted):
        games = forecasts(method, SEASONS, parameters)
        assert games["home_chance"].between(0.4, 0.6).mean() > 0.9
        assert (
            -np.log(games["home_chance"].where(games["home_result"] == 1, 1 - games["home_chance"])).mean()
            < 0.705
        )
        assert games["margin"].isna().all()


@pytest.mark.parametrize("name", CLUBS.available_methods)
def test_a_table_has_the_clubs_of_its_season_from_the_first_match(name):
    for evidence in (SEASONS[0], SEASONS[-1]):
        days = as_days([f"{evidence.season}-04-02"])
        rows = rating_rows(evidence, days, rated(name, evidence, days), np.array([True]))
        assert rows["team"].tolist() == list(CLUBS.teams_in(evidence.season))


def test_a_new_club_starts_among_the_others():
    power, elo = (table(name, SEASONS[-1], "2022-03-01") for name in ("power", "elo"))
    assert abs(power["New"]) < 0.05
    assert power.drop("Gone").mean() == pytest.approx(0, abs=1e-9)
    assert elo["New"] == 1500


@pytest.mark.parametrize("name", BORROWED)
def test_only_who_won_in_this_format_and_season_counts(name):
    counted = [
        match("2022-03-01", "India", "England", "1 runs"),
        match("2022-03-05", "India", "Australia", "tie"),
    ]
    noisy = [
        match("2021-06-01", "England", "India"),
        match("2022-03-01", "India", "England", "200 runs"),
        match("2022-03-02", "England", "India", league="t20i-men"),
        match("2022-03-03", "England", "Norway", "no_result"),
        counted[1],
    ]
    plain, ratings = (rated(name, world(matches)) for matches in (counted, noisy))
    np.testing.assert_array_equal(ratings.rating, plain.rating)
    assert np.array(TEAMS)[ratings.is_ranked[0]].tolist() == ["Australia", "England", "India"]


def test_a_span_that_is_asked_for_reaches_into_earlier_seasons():
    evidence = world([match("2021-06-01", "India", "England"), match("2022-06-01", "India", "England")])
    assert table("wins", evidence)["India"] == 1
    assert table("wins", evidence, window_days=900)["India"] == 2


def test_a_match_over_new_year_counts_once():
    matches = [match("2021-12-30", "India", "England") | {"counts_from": pd.Timestamp("2022-01-03")}]
    state = rated("bayes_ensemble", world(matches, "test-men", 2021), ["2022-01-01"]).state
    carried, fresh = (rated("bayes_ensemble", world(matches, "test-men"), state=one) for one in (state, {}))
    assert carried.games.sum() == 2
    np.testing.assert_array_equal(carried.rating, fresh.rating)


@pytest.mark.parametrize("name", BORROWED)
@pytest.mark.parametrize("league", ["test-men", "t20i-women"])
def test_the_winner_is_favoured_and_only_a_test_is_drawn(name, league):
    home, draw = forecast(name, world(daily("2022-06-01", 3, "India", "England"), league), "India", "England")
    assert home > (1 - draw) / 2
    assert (draw > 0) == (league == "test-men")


@pytest.mark.parametrize("name", BORROWED)
@pytest.mark.parametrize("teams", [TEAMS, ()])
def test_a_year_without_matches_ranks_nobody(name, teams):
    assert not rated(name, replace(world([]), teams=teams)).is_ranked.any()
