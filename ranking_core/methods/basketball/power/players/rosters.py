"""Who is on each team on each day, and what the injury reports say of them."""

from typing import NamedTuple, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ranking_core.leagues.evidence import Bools, Evidence, Floats, Ints
from ranking_core.leagues.records import FEWEST_ON_A_ROSTER, AbsenceReason
from ranking_core.methods.basketball.power.players.form import Form
from ranking_core.methods.basketball.power.timeline import NEVER, Timeline, day_numbers, latest

SUPPOSED_OUT = "supposed_out"
"""The status of a player in a what-if. It is no report, and so says nothing of anyone else.
The player is back on the very day that it gives, and as good as ever."""
STATUSES = ("probable", "day_to_day", "questionable", "doubtful", "out", SUPPOSED_OUT)
"""The gravest last."""
OUT = STATUSES.index("out")
UNLISTED = NO_TEAM = -1
REASONS = get_args(AbsenceReason)
SEASON_OVER = -NEVER
"""The return day of a player who is out for the season."""
NEXT_GAME_DAYS = 4
"""ESPN gives the next game's date where it knows no better, so a date this near only rules out the days
before it. Measured: a team seldom waits longer for its next game."""
IDLE_TEAMS_IN_A_LEAGUE_REPORT = 3
"""Assumed: more than a few rows typed in by hand would name."""


class Listings(NamedTuple):
    """Each player's latest row on an injury report."""

    day: Ints
    status: Ints
    """An index into `STATUSES`, or `UNLISTED`."""
    reason: Ints
    """An index into `REASONS`, or -1."""
    return_day: Ints
    """The latest given during the present absence, or `NEVER`."""
    is_estimate: Bools
    """Whether that day is when the player is expected, and not only the earliest."""

    @property
    def is_supposed(self) -> Bools:
        is_supposed: Bools = self.status == STATUSES.index(SUPPOSED_OUT)
        return is_supposed


class Reports(NamedTuple):
    team_day: Ints
    """Days by teams: when the team last filed. A team that has not filed is not a healthy team."""
    league_day: Ints
    """By day: when a report last covered every team."""
    is_final: Bools
    """By day: whether that day's lists leave nobody in doubt, as those made at tip-off do."""


class Rosters(NamedTuple):
    team: Ints
    """`NO_TEAM` for a player who has left, or has yet to arrive."""
    is_signed: Bools
    """Whether a roster has named the player since their last game."""
    has_roster: Bools
    """Days by teams: whether a whole roster of this season is known."""
    has_moves: Bools
    """Days by teams: whether a roster of that date is the team's, or takes a player from it."""
    listings: Listings
    reports: Reports


def read_rosters(evidence: Evidence, timeline: Timeline, form: Form) -> Rosters:
    """A roster decides where a player is, until they play. Without one, their latest game or listing does."""
    last_played, reports = form.day[form.latest], _read_reports(evidence, timeline)
    rows = _read_rows(evidence, form)
    listed = _latest_rows(timeline, form, rows)
    listed_day, listed_team = _at(rows["day"], listed, NEVER - 1), _at(rows["team"], listed, NO_TEAM)
    spots = _matched(evidence, form, evidence.rosters)
    spot = _latest_rows(timeline, form, spots)
    signed_day, signed_team = _at(spots["day"], spot, NEVER - 1), _at(spots["team"], spot, NO_TEAM)

    whole_day = _whole_roster_days(evidence, timeline)
    is_signed = (signed_day >= last_played) & (signed_day >= of_team(whole_day, signed_team))
    team = np.select(
        [is_signed, listed_day >= last_played], [signed_team, listed_team], form.team[form.latest]
    )
    has_left = ~is_signed & (of_team(whole_day, team) >= last_played.clip(0))
    return Rosters(
        team=np.where(has_left, NO_TEAM, team),
        is_signed=is_signed,
        has_roster=whole_day > NEVER,
        has_moves=_has_moves(evidence, timeline, team, signed_day),
        listings=_listings(timeline, form, rows, listed, reports),
        reports=reports,
    )


def of_team[Scalar: np.generic](by_team: NDArray[Scalar], team: Ints) -> NDArray[Scalar]:
    """From days by teams to days by players. What a player with `NO_TEAM` gets means nothing."""
    cell: Ints = by_team.shape[1] * np.arange(len(team))[:, None] + team
    return by_team.take(cell)


def team_totals(amount: Floats | Bools, team: Ints, teams: int) -> Floats:
    """From days by players to days by teams. A player with `NO_TEAM` must have none of the amount."""
    lineup = teams * np.arange(len(team))[:, None] + team.clip(0)
    return np.bincount(lineup.ravel(), amount.ravel(), len(team) * teams).reshape(-1, teams).astype(float)


def _matched(evidence: Evidence, form: Form, rows: pd.DataFrame) -> pd.DataFrame:
    """A name is matched through box scores, so a row from before a player's first had no match then."""
    day, player = (
        day_numbers(evidence, rows["date"]),
        pd.Index(form.ids).get_indexer(pd.Index(rows["player"])),
    )
    return rows.assign(day=day, player=player)[np.append(form.debuts, -NEVER)[player] <= day]


def _latest_rows(timeline: Timeline, form: Form, rows: pd.DataFrame) -> Ints:
    day, player = rows[["day", "player"]].to_numpy(np.int64).T
    return latest(day, player, timeline.days, len(form.ids))


def _at(column: pd.Series[int], row: Ints, otherwise: int) -> Ints:
    return np.append(column.to_numpy(np.int64), otherwise)[row]


def _read_rows(evidence: Evidence, form: Form) -> pd.DataFrame:
    """The injury reports' rows, in order. Of two for a player on one day, the graver comes last."""
    rows = _matched(evidence, form, evidence.absences)
    status = pd.Index(STATUSES).get_indexer(pd.Index(rows["status"]))
    has_date = rows["return_date"].notna().to_numpy()
    return_day = np.where(has_date, day_numbers(evidence, rows["return_date"]), NEVER)
    # In the summer, a date before opening night is a placeholder, and the mark is last season's.
    opening_day = Timeline.opening_day_of(evidence)
    is_dated_in_summer = has_date & (rows["day"].to_numpy() < opening_day - NEXT_GAME_DAYS)
    status[is_dated_in_summer & (return_day <= opening_day)] = UNLISTED
    return_day[rows["is_out_for_season"].to_numpy(bool) & ~is_dated_in_summer] = SEASON_OVER
    return rows.assign(
        status=status,
        reason=pd.Index(REASONS).get_indexer(pd.Index(rows["reason"])),
        return_day=np.where(status >= OUT, return_day, NEVER),
    ).sort_values(["day", "status"], kind="stable")


def _listings(timeline: Timeline, form: Form, rows: pd.DataFrame, listed: Ints, reports: Reports) -> Listings:
    """A return day holds until another is given, or the player plays, is upgraded or leaves the report."""
    day = _at(rows["day"], listed, NEVER - 1)
    telling = rows[(rows["return_day"] > NEVER) | (rows["status"] < OUT)]
    told = _latest_rows(timeline, form, telling)
    notice = telling["return_day"] - telling.groupby(["player", "return_day"])["day"].transform("min")
    holds = (_at(telling["day"], told, NEVER - 1) >= form.day[form.latest]) & (
        day >= reports.league_day[:, None]
    )
    return Listings(
        day=day,
        status=_at(rows["status"], listed, UNLISTED),
        reason=_at(rows["reason"], listed, -1),
        return_day=np.where(holds, _at(telling["return_day"], told, NEVER), NEVER),
        is_estimate=holds & (_at(notice, told, 0) > NEXT_GAME_DAYS),
    )


def _read_reports(evidence: Evidence, timeline: Timeline) -> Reports:
    """A team has filed if it has a row, unless that is only someone's note of a long absence.

    A list that names idle teams too, as ESPN's does, covers them all.
    """
    schedule, rows = evidence.schedule, evidence.absences[evidence.absences["status"] != SUPPOSED_OUT]
    day, team = day_numbers(evidence, rows["date"]), rows["team"].to_numpy(np.int64)
    has_rows, has_filed, is_busy = np.zeros((3, timeline.calendar_days, timeline.teams), bool)
    has_rows[day, team] = True
    is_note = rows["is_out_for_season"].to_numpy(bool) | (
        day_numbers(evidence, rows["return_date"].fillna(rows["date"])) > day + NEXT_GAME_DAYS
    )
    has_filed[day[~is_note], team[~is_note]] = True
    game_day, sides = (
        day_numbers(evidence, schedule["game_date"]),
        schedule[["home", "away"]].to_numpy(np.int64),
    )
    is_busy[game_day[:, None], sides] = True
    is_busy[:-1] |= is_busy[1:]  # The league's own report also has tomorrow's games.
    is_league_wide = (has_rows & ~is_busy).sum(axis=1, keepdims=True) >= IDLE_TEAMS_IN_A_LEAGUE_REPORT
    is_league_wide &= has_filed.any(axis=1, keepdims=True)
    return Reports(
        team_day=timeline.last_day_of(has_filed | is_league_wide),
        league_day=timeline.last_day_of(is_league_wide)[:, 0],
        is_final=~np.isin(timeline.days, day[rows["status"] != "out"]) & ~is_league_wide[timeline.days, 0],
    )


def _has_moves(evidence: Evidence, timeline: Timeline, team: Ints, signed_day: Ints) -> Bools:
    rows, is_listed = evidence.rosters, np.zeros((timeline.calendar_days, timeline.teams), bool)
    is_listed[day_numbers(evidence, rows["date"]), rows["team"].to_numpy(np.int64)] = True
    before = np.vstack([team[:1], team[:-1]])
    has_left = (signed_day == timeline.days[:, None]) & (before != team) & (before != NO_TEAM)
    has_moves: Bools = is_listed[timeline.days] | (team_totals(has_left, before, timeline.teams) > 0)
    return has_moves


def _whole_roster_days(evidence: Evidence, timeline: Timeline) -> Ints:
    """Days by teams: the day of the latest."""
    rows, names = evidence.rosters, np.zeros((timeline.calendar_days, timeline.teams))
    np.add.at(names, (day_numbers(evidence, rows["date"]), rows["team"].to_numpy(np.int64)), 1)
    return timeline.last_day_of(names >= FEWEST_ON_A_ROSTER)
