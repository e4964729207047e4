"""What players are worth, and which team they are on."""

from dataclasses import replace

import numpy as np
import pytest

from tests.methods.basketball.power.small_league import (
    ATL,
    BOS,
    CHI,
    DEN,
    MINUTES,
    STRENGTH,
    benched,
    players_of,
    rated,
    small_season,
    squad,
    star,
    with_games,
    with_prices,
    with_report,
    with_roster,
)

SEASON = small_season()
STAR = star(ATL)


def change(season, number, base=SEASON, state=None):
    return (rated(season, number, state).rating - rated(base, number, state).rating)[0]


def test_a_star_is_worth_more_than_a_starter_and_a_reserve_next_to_nothing():
    players = players_of(rated(SEASON, 60))
    best, starter, reserve = players["value_points"][[STAR, STAR + 2, STAR + 9]]
    assert best > 2 * starter > 0
    assert abs(reserve) < 0.5
    assert players["minutes"][STAR] == pytest.approx(36, abs=0.5)


def test_ratings_are_against_the_average_player_and_add_up():
    players = players_of(rated(SEASON, 60))
    assert np.average(players["rating"], weights=np.tile(MINUTES, 8)) == pytest.approx(0, abs=0.15)
    assert (players["offence"] + players["defence"]).to_numpy() == pytest.approx(players["rating"].to_numpy())
    assert players["offence"][STAR] > players["defence"][STAR] + 1


def test_a_rating_grows_surer_with_minutes():
    early, late = (players_of(rated(SEASON, number))["rating_sd"] for number in (4, 60))
    assert (late < early).all()
    assert late[STAR] < late[STAR + 9]


def test_a_rating_does_not_depend_on_who_else_is_out_though_the_loss_does():
    bench = dict.fromkeys(squad(ATL)[5:], "out")
    usual, thin = (
        players_of(rated(season, 60)).loc[STAR] for season in (SEASON, with_report(SEASON, 60, bench))
    )
    assert thin["rating"] == pytest.approx(usual["rating"], abs=0.02)
    assert thin["value_points"] > usual["value_points"] + 0.3


def test_the_markets_reaction_to_an_absence_tells_what_the_box_score_does_not():
    defender = star(DEN) + 3
    season, games = benched(SEASON, defender, 20, until=40), SEASON.games
    is_missed = games.index.to_series().between(40, 79) * (
        (games["home"] == DEN) - 1 * (games["away"] == DEN)
    )
    missed = with_games(season, home_spread=games["home_spread"] + 6 * is_missed)
    gain = players_of(rated(missed, 60))["rating"] - players_of(rated(season, 60))["rating"]
    assert gain.idxmax() == defender
    assert gain[defender] > 0.4


def test_a_traded_player_takes_their_value_along():
    lines = benched(SEASON, STAR, 56).player_games
    debut = lines.index[lines["player"] == star(CHI) + 9][-1]
    traded = replace(
        SEASON, player_games=lines.assign(player=lines["player"].mask(lines.index == debut, STAR))
    )
    assert players_of(rated(traded, 59))["team"][STAR] == CHI
    assert (change(traded, 59).argmin(), change(traded, 59).argmax()) == (ATL, CHI)


def test_a_report_can_show_a_trade_before_any_box_score_does():
    listed = with_report(SEASON, 60, {STAR: "day_to_day"})
    traded = replace(listed, absences=listed.absences.assign(team=CHI))
    assert players_of(rated(traded, 60))["team"][STAR] == CHI
    assert change(traded, 60)[ATL] < -2


@pytest.mark.parametrize("names", [[STAR], [STAR, *squad(CHI)]], ids=["a move", "a whole roster"])
def test_a_trade_counts_on_the_day_of_the_roster(names):
    traded = with_roster(SEASON, 61, CHI, names)
    assert not change(traded, 60).any()
    assert change(traded, 61)[ATL] < -2 < 1.5 < change(traded, 61)[CHI]
    assert (players_of(rated(traded, 61))["team"] == CHI).sum() == 11


def test_a_roster_outweighs_an_injury_report_that_still_has_the_old_team():
    traded = with_report(with_roster(SEASON, 61, CHI, [STAR]), 62, {STAR: "probable"})
    assert players_of(rated(traded, 62))["team"][STAR] == CHI


def test_a_player_left_off_a_whole_roster_has_gone_unless_they_play_again():
    waived = with_roster(SEASON, 41, ATL, squad(ATL)[1:])
    assert STAR not in players_of(rated(waived, 42)).index
    assert players_of(rated(waived, 43))["team"][STAR] == ATL


@pytest.mark.parametrize("is_priced", [False, True])
@pytest.mark.parametrize("has_rosters", [False, True])
def test_a_summer_signing_counts_on_its_day_and_still_does_after_opening_night(is_priced, has_rosters):
    state, summer = rated(SEASON, 285).state, small_season(rounds=2, season=2024)
    for team in range(8 * has_rosters):
        summer = with_roster(summer, -70, team, squad(team))
    summer = with_prices(summer, -60, win_total=41 + 2.5 * STRENGTH) if is_priced else summer
    signed = with_roster(summer, -50, BOS, [STAR, *squad(BOS) * has_rosters])
    assert not change(signed, -51, summer, state).any()
    assert change(signed, -50, summer, state)[ATL] < -2 < 1.5 < change(signed, -50, summer, state)[BOS]
    blind = with_games(benched(signed, STAR, 0), home_spread=np.nan), with_games(summer, home_spread=np.nan)
    assert change(blind[0], 1, blind[1], state)[ATL] < -1.5


def test_a_star_who_left_in_the_summer_is_missed_from_the_first_box_score():
    state, season = rated(SEASON, 250).state, small_season(rounds=1, season=2024)
    left = benched(season, STAR, 0)
    assert STAR not in players_of(rated(left, 1, state)).index
    assert change(left, 1, season, state)[ATL] < 0
