import numpy as np
import pandas as pd
import pytest

from ranking_core.methods.core.accuracy import log_losses
from ranking_core.methods.cricket.power import METHOD
from tests.methods.cricket.worlds import FULL_MEMBERS, TEAMS, daily, forecast, match, rated, table, world


def lead_after(outcome, league="odi-men"):
    ratings = table("power", world([match("2022-12-01", "India", "England", outcome, league)]))
    return ratings["India"] - ratings["England"]


def test_runs_and_wickets_are_on_one_scale():
    outcomes = ["-1 runs", "tie", "1 runs", "3 wickets", "60 runs", "10 wickets", "250 runs"]
    leads = list(map(lead_after, outcomes))
    assert leads == sorted(set(leads))
    assert lead_after("tie") == lead_after("no_result") == pytest.approx(0)


def test_a_win_in_another_format_counts_for_less():
    assert 0 < lead_after("5 wickets", "t20i-men") < lead_after("5 wickets")


def test_a_win_at_home_counts_for_less():
    at_home, away = (
        table("power", world([match("2022-12-01", *sides, outcome, is_neutral=False)]))["India"]
        for sides, outcome in ((("India", "England"), "5 wickets"), (("England", "India"), "-5 wickets"))
    )
    assert 0 < at_home < away


def test_home_advantage_in_tests_can_be_greater_between_asia_and_the_rest():
    hosts = (("India", "England"), ("England", "India"))
    tests = [test for sides in hosts for test in daily("2022-01-01", 10, *sides, is_neutral=False)]
    evidence = world(tests, "test-men")
    foreign, familiar = (
        forecast("power", evidence, host, "Australia", False)[0] for host in ("India", "England")
    )
    assert foreign > familiar + 0.02


def test_home_advantage_can_be_greater_against_another_region():
    pairs = (("India", "England"), ("England", "India"))
    evidence = world([one for sides in pairs for one in daily("2022-01-01", 10, *sides, is_neutral=False)])
    far, near = (forecast("power", evidence, "India", away, False)[0] for away in ("Australia", "Bangladesh"))
    assert far > near + 0.02


def test_a_new_nation_starts_low_and_uncertain():
    ratings = rated("power", world([], "t20i-men"))
    rating, sd = (dict(zip(TEAMS, values[0], strict=True)) for values in (ratings.rating, ratings.rating_sd))
    assert rating["Norway"] < rating["Scotland"] < rating["India"] == 0
    assert sd["Norway"] > sd["Scotland"] > sd["India"]


def test_a_new_nation_starts_where_others_like_it_turned_out_to_be():
    surprise = world(daily("2022-06-01", 10, "Norway", "Scotland"), "t20i-men")
    assert table("power", surprise)["Sweden"] > table("power", world([], "t20i-men"))["Sweden"] + 0.5


def test_doubt_shrinks_with_matches_and_grows_without():
    evidence = world(
        [match("2021-01-01", "Australia", "England"), *daily("2022-02-01", 20, "Scotland", "England", "tie")]
    )
    before, after, later = rated("power", evidence, ["2022-02-01", "2022-03-01", "2022-12-01"]).rating_sd[
        :, 5
    ]
    assert after < later < before


def test_draws_are_likeliest_between_equals_and_among_women():
    def draw(league, away):
        return forecast("power", world([], league), "India", away)[1]

    assert (
        0 < draw("test-men", "Scotland") < draw("test-men", "England") < 0.5 < draw("test-women", "England")
    )


def test_a_result_in_another_format_earns_a_table_on_the_next_monday():
    matches = [
        match("2022-06-01", "India", "England"),
        match("2022-06-07", "India", "Australia", league="t20i-men"),
    ]
    unrelated = match("2022-07-01", "Norway", "Sweden", league="t20i-men")
    assert METHOD.input_days(world([*matches, unrelated])).astype(str).tolist() == [
        "2022-06-02",
        "2022-06-13",
    ]


def test_a_fit_finds_that_results_are_more_certain_than_it_thought():
    random, matches = np.random.default_rng(0), []
    for day in pd.date_range("2020-01-01", "2022-12-30", freq="4D"):
        better, worse = np.sort(random.choice(len(FULL_MEMBERS), 2, replace=False))
        matches.append(match(day, FULL_MEMBERS[better], FULL_MEMBERS[worse], "2 wickets"))
    seasons = [world(matches, season=season) for season in (2020, 2021, 2022)]
    fitted = METHOD.fit(seasons[:2], METHOD.defaults)
    assert fitted["odi_slope"] > 1.2 * METHOD.defaults["odi_slope"]
    assert fitted["test_slope"] == pytest.approx(METHOD.defaults["test_slope"], rel=1e-4)
    before, after = (
        log_losses(METHOD.rate, seasons, fit)["2022"].mean() for fit in (METHOD.defaults, fitted)
    )
    assert after < before


def test_a_fit_follows_the_share_of_draws():
    outcomes = ("draw", "draw", "draw", "5 wickets", "-5 wickets")
    tests = [test for outcome in outcomes for test in daily("2022-01-01", 20, "India", "England", outcome)]
    fitted = METHOD.fit([world(tests, "test-men")], METHOD.defaults)
    assert 0.5 < 1 / (1 + np.exp(-fitted["draw_logit"])) < 0.65


def test_men_and_women_are_rated_apart(real_seasons):
    for gender in ("men", "women"):
        leagues = real_seasons(f"odi-{gender}")[2022].games["league"]
        assert set(leagues) == {f"{name}-{gender}" for name in ("test", "odi", "t20i")}
