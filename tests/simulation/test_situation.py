from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from benchmarks.season_speed import OPENING_NIGHT, made_up_strengths
from ranking_core.errors import InputError
from ranking_core.leagues.rules import Forfeit
from ranking_core.simulation.odds import simulate
from ranking_core.simulation.regular import full_schedule
from ranking_core.simulation.situation import IncompleteScheduleError, situation_on
from tests.simulation.worlds import (
    FORMAT,
    MIDSEASON,
    NBA,
    SUMMER,
    games_of,
    made_up_format,
    played_until,
    round_robin,
    with_rules,
)


def games_in_all(games, day=MIDSEASON, season_format=FORMAT):
    """How many games each team will have played by the end."""
    situation = situation_on(day, season_format, games)
    schedule = full_schedule(np.random.default_rng(0), situation)
    to_come = np.bincount(np.r_[schedule.home, schedule.away], minlength=30)
    return situation.played.meetings.sum(axis=1) + to_come


def unplayed(games, row, status):
    games.loc[row, ["status", "home_score", "away_score"]] = status, np.nan, np.nan
    return games


def test_a_game_on_the_day_itself_is_still_to_play():
    games = played_until(SUMMER)
    situation = situation_on(MIDSEASON, FORMAT, games)
    assert situation.played.wins.sum() == (games["game_date"] < pd.Timestamp(MIDSEASON)).sum()
    assert situation.remaining.days_ahead.min() == 0


@pytest.mark.parametrize("status", ["postponed", "scheduled"])
def test_a_past_game_without_a_result_is_played_between_its_own_teams(status):
    games = unplayed(played_until(MIDSEASON), 29, status)
    situation = situation_on(MIDSEASON, FORMAT, games)
    assert games.loc[29, "game_date"] < pd.Timestamp(MIDSEASON)
    assert not situation.unscheduled.any()
    assert (games_in_all(games) == 82).all()


def test_a_postponed_game_with_a_new_date_is_played_once():
    games = unplayed(played_until(MIDSEASON), 29, "postponed")
    make_up = games.loc[[29]].assign(status="scheduled", game_date=pd.Timestamp("2023-03-01"))
    assert (games_in_all(pd.concat([games, make_up])) == 82).all()


def test_a_cancelled_game_is_lost_only_once_its_date_has_passed():
    games = unplayed(played_until(MIDSEASON), 29, "cancelled")
    assert sorted(games_in_all(games)) == [81] * 2 + [82] * 28
    assert (games_in_all(games, OPENING_NIGHT) == 82).all()


def test_a_team_short_of_many_games_means_that_the_schedule_is_missing():
    games = played_until(MIDSEASON)
    with pytest.raises(IncompleteScheduleError, match="82 games"):
        situation_on(MIDSEASON, FORMAT, games[games["status"] == "final"])


def test_a_team_outside_the_format_is_named():
    with pytest.raises(InputError, match="teams do not include LVA"):
        situation_on(MIDSEASON, FORMAT, played_until(MIDSEASON).replace("UTA", "LVA"))


def test_too_many_results_are_refused():
    with pytest.raises(InputError, match="164 regular-season results"):
        situation_on(SUMMER, FORMAT, pd.concat([played_until(SUMMER)] * 2))


def test_a_schedule_too_long_to_count_is_refused():
    with pytest.raises(InputError, match="164 regular-season games"):
        situation_on(OPENING_NIGHT, FORMAT, pd.concat([played_until(OPENING_NIGHT)] * 2))


def test_a_short_season_may_lack_only_a_quarter_of_its_games():
    season_format = made_up_format([4], playoff_teams=2, series=["H"])
    games = round_robin(season_format)
    assert situation_on(OPENING_NIGHT, season_format, games[1:]).unscheduled.tolist() == [1, 1, 0, 0]
    with pytest.raises(IncompleteScheduleError, match="4 of T000's 6 games"):
        situation_on(OPENING_NIGHT, season_format, games[2:])


@pytest.mark.parametrize(("before_end", "days_ahead"), [(None, 167 // 2), (125, 42), (200, 0)])
def test_a_game_with_no_date_is_expected_when_the_rules_say(before_end, days_ahead):
    season_format = with_rules(FORMAT, unscheduled_days_before_end=before_end)
    situation = situation_on(OPENING_NIGHT, season_format, played_until(OPENING_NIGHT)[1:])
    assert full_schedule(np.random.default_rng(0), situation).days_ahead[-1] == days_ahead


def test_a_cup_with_no_week_of_its_own_is_only_an_extra_game():
    games, season_format = played_until(SUMMER), with_rules(FORMAT, has_cup=True)
    with_final = pd.concat([games, games[:1].assign(stage="cup_final", game_date=pd.Timestamp(MIDSEASON))])
    assert not situation_on(OPENING_NIGHT, season_format, with_final).unscheduled.any()
    assert situation_on(SUMMER, season_format, with_final).played.wins.sum() == 1230


@pytest.mark.parametrize("stored_as", ["nothing", "cancelled", "final"])
def test_a_forfeit_is_a_game_to_come_until_its_day_and_then_a_win_with_no_points(stored_as):
    season_format = made_up_format([4], playoff_teams=2, series=["H"])
    games = round_robin(season_format).assign(home_score=110.0)
    day = games.loc[1, "game_date"].date()
    forfeit = Forfeit(date=day, home="T000", away="T002", winner="T002")
    season_format = with_rules(season_format, forfeits=(forfeit,))
    games.loc[1, "status"] = stored_as
    games = games[games["status"] != "nothing"]

    before, end = (situation_on(morning, season_format, games) for morning in (day, SUMMER))

    assert before.played.wins_over[2, 0] == (games.loc[6, "game_date"].date() < day)
    assert (0, 2) in zip(before.remaining.home, before.remaining.away, strict=True)
    assert end.played.wins[:, 0].tolist() == [2, 3, 4, 3]
    assert end.played.point_differential[:, 0].tolist() == [-10, 0, 10, 0]
    assert not end.unscheduled.any()


@pytest.mark.parametrize("cup_week", [NBA.season_format(2024).rules.cup_week, None])
def test_the_cups_games_are_unknown_until_december(real_seasons, cup_week):
    games, season_format = (
        games_of(real_seasons("nba")[2024]),
        with_rules(NBA.season_format(2024), cup_week=cup_week),
    )
    if cup_week is None:  # As in later seasons, nothing else is played in the seven days before the final.
        games.loc[games["game_date"] == "2023-12-02", "game_date"] = pd.Timestamp("2023-12-01")
    situation = situation_on(date(2023, 10, 24), season_format, games)
    assert (situation.unscheduled == 2).all()

    schedule = full_schedule(np.random.default_rng(0), situation)
    home, away = schedule.home[1200:], schedule.away[1200:]
    assert (np.bincount(np.r_[home, away]) == 2).all()
    assert (home != away).all()
    assert (situation.layout.conference[home] == situation.layout.conference[away]).mean() > 0.9
    for day in pd.date_range("2023-12-03", "2023-12-10").date:
        assert (games_in_all(games, day, season_format) == 82).all()


@pytest.mark.parametrize(
    "day", pd.to_datetime(["2023-11-15", "2023-12-05", "2024-04-15", "2024-04-18", "2024-05-09"])
)
def test_nothing_from_later_reaches_the_odds(real_seasons, day):
    everything = games_of(real_seasons("nba")[2024])
    is_later = everything["game_date"] >= day
    is_unset = everything["game_date"].between("2023-12-04", "2023-12-08") & (
        everything["game_date"] >= day + timedelta(days=1)
    )
    known = unplayed(everything.copy(), is_later, "scheduled")
    known = known[~is_unset & ~(is_later & (known["stage"] != "regular"))].sample(frac=1, random_state=0)

    replayed, live = (
        simulate(situation_on(day.date(), NBA.season_format(2024), games), made_up_strengths(4), 200)
        for games in (everything, known)
    )
    np.testing.assert_equal(replayed, live)
