from dataclasses import replace

import pytest

from ranking_core.methods.basketball.power.availability import SUPPOSED_OUT
from tests.methods.basketball.power.small_league import (
    ATL,
    BOS,
    CHI,
    NYK,
    cost_of_absences,
    day,
    forecast,
    rated,
    small_season,
    star,
    with_report,
)

SEASON = small_season()
BENCHES = {star(team) + 9: "out" for team in range(8)}
"""Enough for a report on an idle day to be the league's."""


def value_of(ratings, player):
    return ratings.players.set_index("player")["value_points"][player]


def benched(season, player, since):
    lines = season.player_games
    is_late = season.games["game_date"].to_numpy()[lines["game"]] >= day(since)
    return replace(season, player_games=lines[~(is_late & (lines["player"] == player))])


def test_a_star_is_worth_more_than_a_starter_and_a_reserve_next_to_nothing():
    ratings = rated(SEASON, 60)
    best, starter, reserve = (value_of(ratings, star(ATL) + place) for place in (0, 2, 9))
    assert best > 2 * starter > 0
    assert abs(reserve) < 0.5
    assert ratings.players.set_index("player")["minutes"][star(ATL)] == pytest.approx(36, abs=0.5)


def test_a_player_supposed_out_costs_their_value_and_moves_nothing_else():
    reported = with_report(SEASON, 59, {star(BOS): "out", **BENCHES})
    supposed = with_report(reported, 60, {star(ATL): SUPPOSED_OUT})
    before, after = (forecast(rated(season, 60), 60) for season in (reported, supposed))
    lost = before.parts["absences"] - after.parts["absences"]
    assert lost == pytest.approx(value_of(rated(reported, 60), star(ATL)), rel=0.05)
    assert before.home_margin - after.home_margin == pytest.approx(lost)


def test_the_graver_the_status_the_more_it_costs():
    costs = [
        cost_of_absences(rated(with_report(SEASON, 60, {star(ATL): status}), 60))[ATL]
        for status in ("day_to_day", "questionable", "doubtful", "out")
    ]
    assert 0 < costs[0] < costs[1] < costs[2] < costs[3]


def test_a_report_stands_for_a_few_days_unless_the_next_one_clears_the_player():
    hurt = with_report(SEASON, 59, {star(ATL): "out", **BENCHES})
    assert cost_of_absences(rated(hurt, 61))[ATL] > 2
    assert cost_of_absences(rated(hurt, 70))[ATL] < 0.2
    assert cost_of_absences(rated(with_report(hurt, 61, BENCHES), 61))[ATL] < 0.2


def test_one_row_about_another_team_clears_nobody():
    hurt = with_report(with_report(SEASON, 59, {star(ATL): "out", **BENCHES}), 61, {star(NYK): "out"})
    assert (cost_of_absences(rated(hurt, 61))[[ATL, NYK]] > 2).all()


def test_an_unmatched_name_is_nobody():
    listed = with_report(SEASON, 60, {star(ATL): "out"})
    unmatched = replace(listed, absences=listed.absences.assign(player=-1))
    assert rated(unmatched, 60).rating == pytest.approx(rated(SEASON, 60).rating)


def test_a_listing_from_before_a_players_first_game_is_as_unmatched_as_it_was_on_its_day():
    lines, rookie = SEASON.player_games, star(ATL) + 4
    season = replace(SEASON, player_games=lines[(lines["player"] != rookie) | (lines["game"] >= 80)])
    matched = with_report(season, 39, {rookie: "day_to_day"})
    unmatched = replace(matched, absences=matched.absences.assign(player=-1))
    for number in (39, 40, 60):
        assert (rated(matched, number).rating == rated(unmatched, number).rating).all()


def test_without_reports_missed_games_show_who_is_out():
    missed_one, missed_five = (rated(benched(SEASON, star(ATL), since), 60) for since in (58, 50))
    assert 0.5 < cost_of_absences(missed_one)[ATL] < cost_of_absences(missed_five)[ATL]


def test_a_player_who_leaves_the_report_is_expected_back():
    season = benched(SEASON, star(ATL), 50)
    for number in range(50, 60):
        season = with_report(season, number, {star(ATL): "out", **BENCHES})
    assert cost_of_absences(rated(season, 59))[ATL] > 2
    assert cost_of_absences(rated(with_report(season, 60, BENCHES), 60))[ATL] < 0.5


@pytest.mark.parametrize("is_reported", [True, False])
def test_a_star_who_sat_out_the_last_games_is_back_for_the_postseason(is_reported):
    season = benched(small_season(rounds=82), star(ATL), 158)
    for number in (158, 160, 162) * is_reported:
        season = with_report(season, number, {star(ATL): "out"})
    assert cost_of_absences(rated(season, 162))[ATL] > 1.5
    assert cost_of_absences(rated(season, 163))[ATL] < 0.3
    assert cost_of_absences(rated(with_report(season, 163, {star(ATL): "out"}), 163))[ATL] > 2


def test_absences_count_for_less_in_a_game_further_ahead():
    ratings = rated(with_report(SEASON, 60, {star(ATL): "out"}), 60)
    today, tomorrow, next_week = (forecast(ratings, number).parts["absences"] for number in (60, 61, 67))
    assert today < tomorrow < next_week < today / 2


def test_a_traded_player_takes_their_value_along():
    lines = benched(SEASON, star(ATL), 56).player_games
    debut = lines.index[lines["player"] == star(CHI) + 9][-1]
    lines = lines.assign(player=lines["player"].mask(lines.index == debut, star(ATL)))
    before, after = rated(SEASON, 59), rated(replace(SEASON, player_games=lines), 59)
    assert after.players.set_index("player")["team"][star(ATL)] == CHI
    change = (after.details["full_strength_rating"] - before.details["full_strength_rating"])[0]
    assert (change.argmin(), change.argmax()) == (ATL, CHI)


def test_a_report_can_show_a_trade_before_any_box_score_does():
    listed = with_report(SEASON, 60, {star(ATL): "day_to_day"})
    traded = rated(replace(listed, absences=listed.absences.assign(team=CHI)), 60)
    assert traded.players.set_index("player")["team"][star(ATL)] == CHI
    assert (traded.rating - rated(SEASON, 60).rating)[0, ATL] < -2


def test_a_star_who_left_in_the_summer_is_missed_from_the_first_box_score():
    state, season = rated(SEASON, 250).state, small_season(rounds=1, season=2024)
    stayed, left = (rated(each, 1, state) for each in (season, benched(season, star(ATL), 0)))
    assert star(ATL) not in left.players["player"].tolist()
    assert left.rating[0, ATL] < stayed.rating[0, ATL]
