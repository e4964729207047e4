"""The ICC's rules, as the paper's section 2.1 states them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.leagues import shipped
from ranking_core.methods.cricket.icc.rules import entries, points_earned, update_day
from ranking_core.methods.cricket.matches import own_format
from ranking_core.methods.cricket.standing import ANCHOR_TEAMS
from tests.methods.cricket.worlds import LAST_DAY, daily, match, rated, table, world


@pytest.mark.parametrize(
    ("rating", "opponent", "win", "tie", "loss"),
    [
        (100, 120, 120 + 50, 120, 120 - 50),
        (120, 81, 81 + 50, 81, 81 - 50),
        (120, 60, 120 + 10, 120 - 40, 120 - 90),
        (60, 120, 60 + 90, 60 + 40, 60 - 10),
    ],
)
def test_points_for_a_match(rating, opponent, win, tie, loss):
    assert [points_earned(rating, opponent, score, 1) for score in (1, 0.5, 0)] == [win, tie, loss]


@given(st.floats(0, 300), st.floats(0, 300), st.integers(0, 12))
def test_a_series_makes_and_loses_no_points(rating, opponent, halves):
    both = points_earned(rating, opponent, halves / 2, 6) + points_earned(opponent, rating, 6 - halves / 2, 6)
    assert both == pytest.approx(6 * (rating + opponent), abs=1e-9)


@pytest.mark.parametrize(
    ("outcomes", "score", "matches"),
    [
        (["1 runs"], 1, 1),
        (["1 runs", "draw"], 2.5, 3),
        (["1 runs", "-1 runs"], 1.5, 3),
        (["1 runs", "draw", "-1 runs", "-1 runs"], 1.5, 5),
        (["-1 runs", "-1 runs", "1 runs", "1 runs", "1 runs"], 4, 6),
    ],
)
def test_a_test_series_counts_as_one_match_more(outcomes, score, matches):
    tests = [match(f"2022-06-{day + 1}", "India", "England", outcome) for day, outcome in enumerate(outcomes)]
    evidence = world(tests, "test-men")
    booked = entries(own_format(evidence, np.datetime64(LAST_DAY)), evidence.league)
    assert sum(entry.home_score for entry in booked) == score
    assert sum(entry.matches for entry in booked) == matches
    # Every Test is worked from the ratings before the first, which are 100 each.
    assert table("icc", evidence)["India"] == pytest.approx(50 + 100 * score / matches)


def test_a_series_is_the_same_whichever_side_is_named_first():
    tests = [match("2022-06-01", "India", "England"), match("2022-06-10", "England", "India", "-5 wickets")]
    assert table("icc", world(tests, "test-men"))[["India", "England"]].tolist() == [150, 50]


def test_a_long_break_starts_a_new_series():
    evidence = world([match(day, "India", "England") for day in ("2022-06-01", "2022-08-01")], "test-men")
    assert table("icc", evidence)["India"] == (150 + 160) / 2


def test_each_update_halves_or_drops_old_years():
    tests = [match("2018-06-01", "India", "England"), match("2021-06-01", "India", "England", "draw")]
    ratings = rated("icc", world(tests, "test-men"), ["2022-04-30", "2022-05-01"])
    # India earned 150, and then 150 - 40 for drawing with a far weaker side.
    assert ratings.rating[:, 3] == pytest.approx([(150 / 2 + 110) / 1.5, 110])
    assert ratings.games[:, 3].tolist() == [2, 1]


@pytest.mark.parametrize(
    ("league", "day"),
    [
        ("odi-men", "2012-08-01"),
        ("odi-men", "2013-05-01"),
        ("odi-women", "2024-10-01"),
        ("odi-women", "2025-05-01"),
    ],
)
def test_the_day_of_the_update(league, day):
    assert update_day(shipped()[league], int(day[:4])) == np.datetime64(day)


@pytest.mark.parametrize(("league", "level"), [("odi-men", 103), ("t20i-men", 254)])
def test_the_update_restores_the_published_level(league, level):
    matches = daily("2021-06-01", 9, "India", "Bangladesh") + daily("2021-07-01", 3, "England", "India")
    ratings = table("icc", world(matches, league), "2022-05-01")
    assert ratings[["England", "India"]].mean() == pytest.approx(level)


def test_a_rating_is_never_below_zero():
    assert table("icc", world(daily("2022-06-01", 30, "Norway", "Sweden")))["Sweden"] == 0


def test_the_level_does_not_depend_on_how_much_history_is_loaded(real_seasons):
    seasons = real_seasons("test-men")

    def anchors(first_season):
        state = {}
        for season in range(first_season, 2023):
            ratings = rated("icc", seasons[season], [f"{season + 1}-01-01"], state)
            state = ratings.state
        return ratings.rating[0, [team in ANCHOR_TEAMS for team in seasons[2022].teams]]

    long = anchors(1990)
    assert abs(anchors(2022).mean() - long.mean()) < 1
    assert np.abs(anchors(2014) - long).max() < 2
