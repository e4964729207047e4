"""Who is on each team on each day, and how likely he is to play."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from ranking_core.methods.evidence import Bools, Evidence, Floats, Ints
from ranking_core.methods.method import Parameters
from ranking_core.methods.nba.power.players import Form
from ranking_core.methods.nba.power.timeline import NEVER, day_numbers, latest, running_total

STATUS_CHANCE = {"out": 0.0, "doubtful": 0.1, "questionable": 0.5, "day_to_day": 0.5}
SITUATIONS = ("unreported", "unlisted", "cleared")
CUES = ("base", "role", "missed", "log_missed", "missed_role")
SHORTEST_REPORT_ROWS = 5
REPORT_LIFE_DAYS = 3
REGULAR_MINUTES = 20.0
RESTING_DAYS = 7
TEAM_MINUTES = 240.0
CROWDING = 0.7


class Roster(NamedTuple):
    """One element per day and player who is on a team."""

    day: Ints
    team: Ints
    snapshot: Ints
    minutes: Floats
    missed: Floats
    situation: Ints
    status_chance: Floats
    is_hurt: Bools


def read_roster(evidence: Evidence, form: Form, days: Ints) -> Roster:
    teams = len(evidence.teams)
    listings = evidence.absences[evidence.absences["player"] >= 0]
    listed_day, listed_team = day_numbers(evidence, listings["date"]), listings["team"].to_numpy(int)
    listed_player = np.searchsorted(form.ids, listings["player"].to_numpy(int))
    listed_chance = listings["status"].map(STATUS_CHANCE).to_numpy(float)

    snapshots = latest(form.day, form.player, days, len(form.ids))
    listings_then = latest(listed_day, listed_player, days, len(form.ids))
    day, player = np.nonzero((form.team[snapshots] >= 0) | (listings_then >= 0))
    snapshot, listing = snapshots[day, player], listings_then[day, player]
    last_played, last_listed = form.day[snapshot], np.append(listed_day, NEVER - 1)[listing]
    was_listed = last_listed >= last_played
    team = np.where(was_listed, np.append(listed_team, -1)[listing], form.team[snapshot])

    sides = np.unique(form.game[len(form.ids) :] * teams + form.team[len(form.ids) :])
    box_day, box_team = day_numbers(evidence, evidence.games["counts_from"])[sides // teams], sides % teams
    calendar = np.arange(-1, max(days[-1], box_day.max(initial=0)) + 1)
    boxes = running_total(box_day, box_team, 1.0, calendar, teams)
    today, since = days[day], np.maximum(last_played, -1)
    missed = boxes[today + 1, team] - boxes[since + 1, team]
    regular = evidence.games[evidence.games["stage"] == "regular"]
    end = day_numbers(evidence, regular["game_date"]).max(initial=0) + 1
    minutes = form.minutes[snapshot]
    if end <= days[-1]:
        rested = boxes[end + 1, team] - boxes[np.clip(since, max(end - RESTING_DAYS, 0), end) + 1, team]
        missed -= rested * ((today >= end) & (minutes >= REGULAR_MINUTES))

    report_day = _report_days(evidence, days)[day, team]
    has_report = today - report_day <= REPORT_LIFE_DAYS
    is_listed = was_listed & (last_listed >= np.where(has_report, report_day, today))
    last_box = np.append(box_day, NEVER)[latest(box_day, box_team, days, teams)][day, team]
    is_cleared = was_listed & (last_listed >= last_box - 1)
    is_present = (last_played > NEVER) | (missed == 0) | is_cleared | is_listed
    roster = Roster(
        day=day,
        team=team,
        snapshot=snapshot,
        minutes=minutes,
        missed=missed,
        situation=has_report * (1 + is_cleared),
        status_chance=np.where(is_listed, np.append(listed_chance, 1)[listing], 1),
        is_hurt=is_listed | (minutes >= REGULAR_MINUTES),
    )
    return Roster(*(column[is_present] for column in roster))


def _report_days(evidence: Evidence, days: Ints) -> Ints:
    """Days by teams: the day of the latest injury report that covers the team."""
    shape = ((evidence.next_first_day - evidence.first_day).astype(int) + 1, len(evidence.teams))
    rows, plays = np.zeros(shape, int), np.zeros(shape, bool)
    np.add.at(
        rows, (day_numbers(evidence, evidence.absences["date"]), evidence.absences["team"].to_numpy(int)), 1
    )
    for side in ("home", "away"):
        plays[
            day_numbers(evidence, evidence.schedule["game_date"]), evidence.schedule[side].to_numpy(int)
        ] = True
    is_league_wide = (rows * ~plays).any(axis=1, keepdims=True)
    is_covered = (rows.sum(axis=1, keepdims=True) >= SHORTEST_REPORT_ROWS) & (plays | is_league_wide)
    return np.maximum.accumulate(np.where(is_covered, np.arange(shape[0])[:, None], NEVER))[days]


def cues(minutes: Floats, missed: Floats) -> Floats:
    role, has_missed = np.minimum(minutes, 30) / 10 - 2, missed > 0
    return np.array([np.ones(len(role)), role, has_missed, np.log(np.maximum(missed, 1)), has_missed * role])


def playing_weights(parameters: Parameters) -> Floats:
    return np.array([[parameters[f"plays_{situation}_{cue}"] for situation in SITUATIONS] for cue in CUES])


def chances(roster: Roster, parameters: Parameters) -> tuple[Floats, Floats]:
    """Each player's chance of playing as things stand, and if nobody were hurt."""
    weights = playing_weights(parameters)[:, roster.situation]
    terms = cues(roster.minutes, roster.missed) * weights
    unlisted, fit = expit(terms.sum(axis=0)), expit(terms[:2].sum(axis=0))
    return unlisted * roster.status_chance, np.where(roster.is_hurt, fit, unlisted)


def shares(form: Form, lineup: Ints, snapshot: Ints, chance: Floats | float, lineups: int) -> csr_array:
    """Lineups by snapshots: expected minutes, in units of 36."""
    minutes = chance * form.minutes[snapshot]
    claimed = np.maximum(np.bincount(lineup, minutes, lineups), TEAM_MINUTES / 2)
    minutes *= ((TEAM_MINUTES / claimed) ** CROWDING)[lineup]
    return csr_array((minutes / 36, (lineup, snapshot)), shape=(lineups, len(form.player)))
