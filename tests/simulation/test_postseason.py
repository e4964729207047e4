from datetime import timedelta

import numpy as np
import pytest

from benchmarks.season_speed import made_up_strengths
from ranking_core.simulation.odds import simulate
from ranking_core.simulation.situation import situation_on
from ranking_core.simulation.strengths import Dynamics
from ranking_core.simulation.tables import odds_table, standings_table
from tests.simulation.worlds import (
    FORMAT,
    NBA,
    SUMMER,
    by_place,
    games_of,
    played_until,
    with_games,
)

REGULAR = played_until(SUMMER)
EAST, WEST = by_place(REGULAR)
NO_PLAY_IN = NBA.season_format(2019)
STILL = Dynamics(least_sd=0, drift_sd=0)
EQUAL = made_up_strengths(0)._replace(rating_sd=np.zeros(30))
COINS = EQUAL._replace(postseason_home_advantage=np.zeros(30))
HOME_ALWAYS_WINS = EQUAL._replace(postseason_home_advantage=np.full(30, 999.0))


def odds_after(games, strengths, season_format=FORMAT, seasons=10_000, day=SUMMER):
    odds = simulate(situation_on(day, season_format, games), strengths, seasons, STILL)
    return odds_table(season_format, odds).set_index("team").assign(seed=odds.seed.argmax(axis=1) + 1)


def test_seventh_and_eighth_have_two_chances_and_ninth_and_tenth_need_two_wins():
    chances = odds_after(REGULAR, COINS).loc[EAST[6:12], "playoff_probability"]
    assert chances.tolist() == pytest.approx([1, 0.75, 0.75, 0.25, 0.25, 0], abs=0.015)


def test_the_better_place_hosts_in_the_play_in_and_has_game_7_in_a_series():
    odds = odds_after(REGULAR, HOME_ALWAYS_WINS, seasons=10)
    assert odds.loc[WEST[1:], "seed"].tolist() == list(range(1, 16))
    assert odds.loc[WEST[1:9], "second_round_probability"].tolist() == [1] * 4 + [0] * 4
    assert odds.loc[WEST[1:5], "conference_finals_probability"].tolist() == [1, 1, 0, 0]
    assert odds.loc[odds["title_probability"].idxmax(), "expected_wins"] == odds["expected_wins"].max()


def test_the_play_in_goes_on_from_its_real_games():
    games = with_games(REGULAR, "play_in", [(EAST[7], EAST[8], EAST[8]), (EAST[9], EAST[10], EAST[10])])
    odds = odds_after(games, COINS).loc[EAST[7:11]]
    assert odds["playoff_probability"].tolist() == pytest.approx([0.5, 1, 0, 0.5], abs=0.015)
    assert odds.loc[EAST[8], "seed"] == 7
    assert odds.loc[EAST[9], "playoff_probability"] == 0


def test_a_series_goes_on_from_its_real_score():
    high, low = EAST[1], EAST[8]
    games = with_games(REGULAR, "playoff", [(high, low, low), (high, low, low), (low, high, low)])
    comeback = odds_after(games, COINS, NO_PLAY_IN).loc[high, "second_round_probability"]
    assert comeback == pytest.approx(1 / 16, abs=0.008)


@pytest.mark.parametrize(
    ("played", "lead", "does_win"), [(2, 1, False), (4, 2, True), (5, 2, False), (6, 3, True)]
)
def test_home_court_is_games_1_2_5_and_7(played, lead, does_win):
    high, low = EAST[1], EAST[8]
    results = [(high, low, high if game < lead else low) for game in range(played)]
    odds = odds_after(with_games(REGULAR, "playoff", results), HOME_ALWAYS_WINS, NO_PLAY_IN, seasons=10)
    assert odds.loc[high, "second_round_probability"] == does_win


def test_the_bracket_is_not_seeded_again_after_an_upset():
    games = with_games(REGULAR, "playoff", [(EAST[1], EAST[8], EAST[8])] * 4)
    odds = odds_after(games, HOME_ALWAYS_WINS, NO_PLAY_IN, seasons=10)
    assert odds.loc[EAST[1:5], "conference_finals_probability"].tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize(("days_out", "chance"), [(2, 0.5), (365, 0.0)])
def test_an_absence_reaches_the_postseason_if_it_lasts_until_then(days_out, chance):
    is_hurt = (np.arange(366)[:, None] < days_out) & (np.array(list(FORMAT.teams)) == EAST[1])
    morning_after = REGULAR["game_date"].max().date() + timedelta(days=1)
    odds = odds_after(REGULAR, COINS._replace(outlook=-99.0 * is_hurt), day=morning_after).loc[EAST[1]]
    assert odds["second_round_probability"] == pytest.approx(chance, abs=0.015)


def level_league():
    """Every team wins at home by ten points, so that only a draw can order the standings."""
    return REGULAR.assign(home_score=110.0)


def test_real_pairings_settle_what_the_league_drew_lots_for():
    east, _ = by_place(level_league())
    pairs = [(east[15 - number], east[7 + number]) for number in range(4)]
    games = with_games(level_league(), "playoff", [(home, away, home) for home, away in pairs])
    odds = odds_after(games, COINS, NO_PLAY_IN, seasons=200)
    for home, away in pairs:
        assert odds.loc[[home, away], "playoff_probability"].tolist() == [1, 1]
        assert odds.loc[[home, away], "second_round_probability"].sum() == pytest.approx(1)


def test_in_the_finals_equal_records_go_to_head_to_head():
    games = level_league()
    # Both end 80-2: one loses twice to the other, which loses twice to a spoiler.
    for team in ("BOS", "DEN"):
        games.loc[games["away_team"] == team, "home_score"] = 90.0
    for winner, loser, spoiler in (("BOS", "DEN", "UTA"), ("DEN", "BOS", "ATL")):
        season = games.copy()
        season.loc[(season["home_team"] == winner) & (season["away_team"] == loser), "home_score"] = 110.0
        upsets = season.index[(season[["home_team", "away_team"]].isin([winner, spoiler])).all(axis=1)]
        season.loc[upsets, "home_score"] = 200 - season.loc[upsets, "home_score"]
        odds = odds_after(season, HOME_ALWAYS_WINS, seasons=50)
        assert odds.loc[["BOS", "DEN"], "expected_wins"].tolist() == [80, 80]
        assert odds.loc[winner, "title_probability"] == 1


@pytest.mark.parametrize("season", [2016, 2021, 2023])
def test_through_a_real_postseason_exactly_the_teams_that_are_out_have_no_chance(real_seasons, season):
    games, season_format = games_of(real_seasons("nba")[season]), NBA.season_format(season)
    later = games[games["stage"].isin(["play_in", "playoff"])]
    last_game = later.melt("game_date", ["home_team", "away_team"]).groupby("value")["game_date"].max()

    for day in sorted(set(later["game_date"]))[::4]:
        odds = odds_table(
            season_format, simulate(situation_on(day.date(), season_format, games), COINS, 2_500, STILL)
        )
        assert set(odds.loc[odds["title_probability"] > 0, "team"]) == set(last_game.index[last_game >= day])

    end = situation_on(last_game.max().date() + timedelta(days=1), season_format, games)
    odds = odds_table(season_format, simulate(end, COINS, 10)).set_index("team")
    assert odds.loc[{2016: "CLE", 2021: "MIL", 2023: "DEN"}[season], "title_probability"] == 1
    assert end.title_won_on == last_game.max().date()
    assert (odds["expected_wins"] == standings_table(end).set_index("team")["wins"].sort_index()).all()
