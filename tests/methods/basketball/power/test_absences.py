"""Who is out tonight, and for how long."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.methods.basketball.power.players.returns import Returns
from ranking_core.methods.basketball.power.players.rosters import SUPPOSED_OUT
from tests.methods.basketball.power.small_league import (
    ATL,
    BOS,
    MIA,
    NYK,
    benched,
    cost_over_weeks,
    cost_tonight,
    day,
    forecast,
    players_of,
    rated,
    small_season,
    star,
    tonight,
    with_report,
)

SEASON = small_season()
STAR, OUT = star(ATL), {star(ATL): "out"}
BENCHES = {star(team) + 9: "out" for team in range(8)}
"""Enough for a report on an idle day to be the league's."""
FULL_COST = cost_tonight(with_report(SEASON, 60, OUT), 60)


def long_out(since=50, until=60):
    season = benched(SEASON, STAR, since)
    for number in range(since, until, 2):
        season = with_report(season, number, OUT)
    return season


def cost_ahead(ratings, *days_ahead):
    outlook = ratings.outlook(0, np.array(days_ahead)) - rated(SEASON, 60).outlook(0, np.array(days_ahead))
    return (outlook[:, MIA] - outlook[:, ATL]) / FULL_COST


def test_a_player_supposed_out_costs_their_value_and_moves_nothing_else():
    reported = with_report(SEASON, 60, {star(BOS): "out", **BENCHES})
    supposed = with_report(reported, 60, {STAR: SUPPOSED_OUT}, until=61)
    before, after = (forecast(rated(season, 60), 60) for season in (reported, supposed))
    lost = before.parts["absences"] - after.parts["absences"]
    assert lost == pytest.approx(players_of(rated(reported, 60))["value_points"][STAR], rel=0.05)
    assert before.home_margin - after.home_margin == pytest.approx(lost)


def test_the_graver_the_status_the_more_it_costs():
    statuses = ("probable", "day_to_day", "questionable", "doubtful", "out")
    costs = [cost_tonight(with_report(SEASON, 60, {STAR: status}), 60) for status in statuses]
    assert (np.diff([0, *costs]) > 0).all()
    assert costs[-1] > 2


def test_a_report_stands_for_a_few_days_unless_the_next_one_clears_the_player():
    hurt = with_report(SEASON, 60, {**OUT, **BENCHES})
    assert cost_tonight(hurt, 62) > 0.5 * FULL_COST
    assert cost_tonight(hurt, 70) < 0.2
    assert cost_tonight(with_report(hurt, 62, BENCHES), 62) < 0.2


def test_a_team_that_has_not_filed_is_not_cleared_by_its_opponents_list():
    [opponent] = set(SEASON.games[-4:].query(f"home == {ATL} or away == {ATL}")[["home", "away"]].iloc[0]) - {
        ATL
    }
    unfiled = with_report(long_out(until=58), 58, {star(opponent) + 9: "out"})
    assert players_of(rated(unfiled, 58))["play_probability"][STAR] < 0.2
    filed = with_report(unfiled, 58, {STAR + 9: "out"})
    assert players_of(rated(filed, 58))["play_probability"][STAR] > 0.7


def test_a_player_who_was_cleared_stays_so_until_a_box_score_says_otherwise():
    cleared = with_report(long_out(), 60, {STAR + 9: "out"})
    assert players_of(rated(cleared, 80))["play_probability"][STAR] > 0.5


def test_a_note_of_one_long_absence_clears_nobody():
    noted = with_report(long_out(), 60, {STAR + 1: "out", star(NYK): "out", star(BOS): "out"}, until=90)
    assert players_of(rated(noted, 60))["play_probability"][STAR] < 0.2


def test_an_unmatched_name_is_nobody():
    listed = with_report(SEASON, 60, OUT, until=90)
    unmatched = replace(listed, absences=listed.absences.assign(player=-1))
    assert rated(unmatched, 60).rating == pytest.approx(rated(SEASON, 60).rating)


def test_a_listing_from_before_a_players_first_game_is_as_unmatched_as_it_was_on_its_day():
    rookie = STAR + 4
    matched = with_report(benched(SEASON, rookie, 0, until=40), 39, {rookie: "day_to_day"})
    unmatched = replace(matched, absences=matched.absences.assign(player=-1))
    for number in (39, 40, 60):
        assert (rated(matched, number).rating == rated(unmatched, number).rating).all()


def test_without_reports_missed_games_show_who_is_out():
    missed_one, missed_five = (benched(SEASON, STAR, since) for since in (58, 50))
    assert 0.5 < cost_tonight(missed_one, 60) < cost_tonight(missed_five, 60)
    assert players_of(rated(missed_five, 60))["status"][STAR] == "absent"


@pytest.mark.parametrize("is_reported", [True, False])
def test_a_star_who_sat_out_the_last_games_is_back_for_the_postseason(is_reported):
    season = benched(small_season(rounds=82), STAR, 158)
    for number in (158, 160, 162) * is_reported:
        season = with_report(season, number, OUT)
    assert cost_tonight(season, 162) > 1.5
    assert cost_over_weeks(rated(season, 162)) < 0.3
    assert cost_tonight(season, 163) < 0.3
    assert cost_tonight(with_report(season, 163, OUT), 163) > 2


def test_a_night_off_moves_tonights_rating_far_more_than_the_rating():
    starters = dict.fromkeys(range(STAR, STAR + 5), "out")
    usual, resting = rated(SEASON, 60), rated(with_report(SEASON, 60, starters, reason="rest"), 60)
    assert (tonight(resting) - tonight(usual))[ATL] < -4
    assert -1 < (resting.rating - usual.rating)[0, ATL] < 0


def test_tonights_rating_is_on_the_scale_of_the_others():
    ratings = rated(with_report(SEASON, 60, {star(team): "out" for team in range(1, 8)}), 60)
    assert (tonight(ratings) <= ratings.details["full_strength_rating"][0] + 1e-9).all()


def test_an_absence_is_expected_to_last_longer_by_its_status_its_reason_and_the_time_already_missed():
    seasons = [
        with_report(SEASON, 60, {STAR: "questionable"}, reason="rest"),
        with_report(SEASON, 60, OUT, reason="rest"),
        with_report(SEASON, 60, OUT, reason="injury"),
        with_report(long_out(), 60, OUT, reason="injury"),
        with_report(SEASON, 60, OUT, is_out_for_season=True),
    ]
    costs = [cost_over_weeks(rated(season, 60)) for season in seasons]
    assert (np.diff([0, *costs]) > 0).all()
    assert costs[-1] == pytest.approx(FULL_COST, rel=0.05)


def test_absences_count_for_less_in_a_game_further_ahead():
    ratings = rated(with_report(SEASON, 60, OUT), 60)
    today, tomorrow, next_week = (forecast(ratings, number).parts["absences"] for number in (60, 61, 67))
    assert today < tomorrow < next_week < 0


def test_a_player_is_out_until_the_return_date_and_short_of_their_best_after_a_long_wait():
    ratings = rated(with_report(SEASON, 60, OUT, until=120), 60)
    assert cost_ahead(ratings, 0, 59, 100) == pytest.approx([1, 1, 0.4], abs=0.07)
    assert players_of(ratings).loc[STAR, ["return_date", "availability"]].tolist() == [day(120), 0]


def test_a_player_who_is_out_for_the_season_never_returns():
    ratings = rated(with_report(SEASON, 60, OUT, until=170, is_out_for_season=True), 60)
    assert cost_ahead(ratings, 0, 200) == pytest.approx([1, 1], abs=0.05)
    assert players_of(ratings).loc[STAR, ["is_out_for_season", "status"]].tolist() == [True, "out"]


def test_a_return_date_holds_with_no_further_report_until_the_player_plays_or_is_upgraded():
    hurt = with_report(benched(SEASON, STAR, 20, until=50), 20, OUT, until=90)
    chances = [players_of(rated(hurt, number))["play_probability"][STAR] for number in (48, 52)]
    assert chances == pytest.approx([0, 0.95], abs=0.05)
    assert cost_over_weeks(rated(with_report(hurt, 48, OUT), 48)) == pytest.approx(
        cost_tonight(hurt, 48), rel=0.05
    )
    assert players_of(rated(with_report(hurt, 48, {STAR: "probable"}), 48))["play_probability"][STAR] > 0.8


def test_nothing_jumps_as_a_return_date_comes_and_goes():
    season, costs = with_report(benched(SEASON, STAR, 20), 20, OUT, until=50), []
    for number in range(46, 56):
        season = with_report(season, number, OUT)
        costs.append(cost_over_weeks(rated(season, number)))
    assert abs(np.diff(costs)).max() < 0.1 * FULL_COST
    assert costs[-1] > costs[4]


def test_a_return_date_is_published_only_if_someone_gave_it():
    assert players_of(rated(with_report(long_out(), 60, OUT), 60))["return_date"].isna().all()


def test_a_return_date_that_only_names_the_next_game_does_not_shorten_a_long_absence():
    plain, dated = (rated(with_report(long_out(), 60, OUT, until=until), 60) for until in (None, 61))
    assert cost_over_weeks(dated) == pytest.approx(cost_over_weeks(plain), rel=0.1)


@pytest.mark.parametrize(
    ("until", "is_marked", "is_out"), [(-19, False, False), (-19, True, False), (70, True, True)]
)
def test_in_the_summer_only_a_date_after_opening_night_is_an_absence(until, is_marked, is_out):
    state, season = rated(SEASON, 285).state, small_season(rounds=2, season=2024)
    listed = with_report(season, -60, OUT, until=until, is_out_for_season=is_marked)
    ratings = rated(listed, -60, state)
    assert cost_over_weeks(ratings) == pytest.approx(FULL_COST * is_out, rel=0.3, abs=0.2)
    assert not players_of(ratings)["is_out_for_season"][STAR]


@given(st.integers(0, 60), st.floats(0.1, 90), st.floats(0.2, 3), st.integers(1, 99), st.integers(0, 40))
def test_the_share_of_weeks_missed_is_the_mean_of_the_curve(wait, scale, shape, beyond, first):
    returns = Returns(*np.array([wait, scale, shape, wait + beyond], float))
    days = first + (np.arange(28_000) + 0.5) / 1000
    assert returns.mean_still_out(first, first + 28) == pytest.approx(
        returns.still_out(days).mean(), abs=1e-4
    )
