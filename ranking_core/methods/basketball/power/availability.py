"""Who is on each team on each day, and how likely to play: from injury reports, or else box scores."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from ranking_core.leagues.evidence import Bools, Evidence, Floats, Ints
from ranking_core.methods.basketball.power.parameters import PLAYING_LOGITS, STATUS_SHARES
from ranking_core.methods.basketball.power.players import Form
from ranking_core.methods.basketball.power.timeline import NEVER, Timeline, day_numbers, latest
from ranking_core.methods.core.method import Parameters

SUPPOSED_OUT = "supposed_out"
"""The status of a player in a what-if. It is no report, and so says nothing of anyone else."""
STATUSES = ("doubtful", "questionable", "day_to_day", "out", SUPPOSED_OUT)
"""Those of `STATUS_SHARES` in their order, then those that rule a player out."""
UNLISTED = -1
IDLE_TEAMS_IN_A_LEAGUE_REPORT = 3
REPORT_LIFE_DAYS = 3
ROTATION_MINUTES = 20.0
"""A player who usually plays this long and misses a game is taken to be hurt, rather than benched."""
GONE_AFTER_GAMES = 30
RESTING_DAYS = 10
"""Games missed this shortly before the postseason say nothing of who will play in it."""
HEALTHY_FEATURES = 5
"""So many of the features, the first, would hold if nobody were hurt or rested."""


class Roster(NamedTuple):
    """One element per day and player who is on a team."""

    row: Ints
    """The day, as an index into `Timeline.days`."""
    team: Ints
    snapshot: Ints
    status: Ints
    """An index into `STATUSES`, or `UNLISTED`."""
    belongs: Bools
    """Whether the player is part of the team at full strength, however many games missed."""
    features: Floats
    """`PLAYING_LOGITS` by elements."""


class Listings(NamedTuple):
    """The rows of the injury reports, and a last one for a player who has never been on any."""

    day: Ints
    team: Ints
    status: Ints
    latest: Ints
    """Days by players: the latest row."""


def read_roster(evidence: Evidence, timeline: Timeline, form: Form) -> Roster:
    """A player is on the team for which they last played or were listed, so trades are followed."""
    listings = _read_listings(evidence, timeline, form)
    snapshots = latest(form.day, form.player, timeline.days, len(form.ids))
    is_on_team = (form.team[snapshots] >= 0) | (listings.latest >= 0)
    row, snapshot, listing = np.nonzero(is_on_team)[0], snapshots[is_on_team], listings.latest[is_on_team]
    day, last_played, last_listed = timeline.days[row], form.day[snapshot], listings.day[listing]
    was_listed = last_listed >= last_played
    team = np.where(was_listed, listings.team[listing], form.team[snapshot])
    lineup = row * timeline.teams + team

    report_day = _report_days(evidence, timeline).take(lineup)
    # Whoever sat out the regular season's last game, or much of it, was probably resting.
    has_finished = timeline.games_left <= 0
    finish_day = np.append(timeline.days, NEVER)[(~has_finished).sum(axis=0)][team]
    has_lapsed = (report_day < finish_day) & (finish_day <= day)
    is_fresh = (day - last_played <= REPORT_LIFE_DAYS) & (last_played != finish_day)
    has_report = (day - report_day <= REPORT_LIFE_DAYS) & ~has_lapsed
    is_listed = was_listed & (last_listed >= np.where(has_report, report_day, day))
    is_rotation = form.minutes[snapshot] >= ROTATION_MINUTES * timeline.game_scale
    is_over = has_finished.take(lineup) | (day >= timeline.postseason_day)
    missed, last_box_day = _games_missed(timeline, form, day, team, last_played, is_rotation & is_over)
    is_explained = is_listed | (was_listed & (last_listed >= last_box_day - 1))
    roster = Roster(
        row=row,
        team=team,
        snapshot=snapshot,
        status=np.where(is_listed, listings.status[listing], UNLISTED),
        belongs=is_listed
        | (is_rotation & (is_explained | (missed < GONE_AFTER_GAMES * timeline.season_scale))),
        features=_features(
            timeline, form, snapshot, lineup, has_report, missed, has_report & is_explained, is_fresh
        ),
    )
    # Last season's players have left, unless they turn up in a box score or on a report.
    is_present = np.flatnonzero((last_played > NEVER) | (missed == 0) | is_explained)
    return Roster._make(np.take(column, is_present, axis=-1) for column in roster)


def chances(roster: Roster, parameters: Parameters) -> tuple[Floats, Floats]:
    """Each player's chance of playing as things stand, and with the team at full strength."""
    logits = np.array([parameters[name] for name in PLAYING_LOGITS])
    unlisted = expit(logits @ roster.features)
    healthy = expit(logits[:HEALTHY_FEATURES] @ roster.features[:HEALTHY_FEATURES])
    status_share = np.array([*(parameters[name] for name in STATUS_SHARES), 0.0, 0.0, 1.0])
    return unlisted * status_share[roster.status], np.where(roster.belongs, healthy, unlisted)


def _read_listings(evidence: Evidence, timeline: Timeline, form: Form) -> Listings:
    # A name is matched through box scores, so a row from before a player's first was unmatched on its day.
    debut = pd.Series(form.debuts, form.ids).reindex(evidence.absences["player"]).to_numpy()
    rows = evidence.absences[debut <= day_numbers(evidence, evidence.absences["date"])]
    day, team = day_numbers(evidence, rows["date"]), rows["team"].to_numpy(np.int64)
    status = pd.Index(STATUSES).get_indexer(pd.Index(rows["status"]))
    order = np.lexsort((status, day))  # Of two rows for a player on one day, "out" comes last and counts.
    player = np.searchsorted(form.ids, rows["player"].to_numpy(np.int64))
    return Listings(
        day=np.append(day[order], NEVER - 1),
        team=np.append(team[order], -1),
        status=np.append(status[order], UNLISTED),
        latest=latest(day[order], player[order], timeline.days, len(form.ids)),
    )


def _report_days(evidence: Evidence, timeline: Timeline) -> Ints:
    """Days by teams: the day of the latest injury report that covers the team.

    The league's report lists idle teams too, and covers everyone. Lists made at tip-off cover both sides of
    each game. So a few rows typed in by hand do not clear the rest of the league.
    """
    schedule, rows = evidence.schedule, evidence.absences[evidence.absences["status"] != SUPPOSED_OUT]
    shape = (int((evidence.next_first_day - evidence.first_day).astype(int)) + 1, timeline.teams)
    is_listed, plays = np.zeros(shape, bool), np.zeros(shape, bool)
    is_listed[day_numbers(evidence, rows["date"]), rows["team"].to_numpy(np.int64)] = True
    game = (
        day_numbers(evidence, schedule["game_date"])[:, None],
        schedule[["home", "away"]].to_numpy(np.int64),
    )
    plays[game] = True
    is_covered = is_listed | (
        (is_listed & ~plays).sum(axis=1, keepdims=True) >= IDLE_TEAMS_IN_A_LEAGUE_REPORT
    )
    is_covered[game] |= is_listed[game].any(axis=1, keepdims=True)
    return np.maximum.accumulate(np.where(is_covered, np.arange(shape[0])[:, None], NEVER))[timeline.days]


def _games_missed(
    timeline: Timeline, form: Form, day: Ints, team: Ints, last_played: Ints, may_have_rested: Bools
) -> tuple[Floats, Ints]:
    """How many box scores the team has since the player's last, and the day of its latest."""
    calendar = np.arange(timeline.days[-1] + 1)
    has_box_score = np.zeros((len(calendar), timeline.teams), bool)
    has_box_score[form.day[form.appearances], form.team[form.appearances]] = True
    boxes, since = has_box_score.cumsum(axis=0, dtype=float), last_played.clip(0)
    missed = boxes[day, team] - boxes[since, team]
    forgiven = np.flatnonzero(may_have_rested)
    until, own_team = day[forgiven].clip(max=timeline.postseason_day), team[forgiven]
    resting_since = since[forgiven].clip((until - RESTING_DAYS).clip(0), until)
    missed[forgiven] -= boxes[until, own_team] - boxes[resting_since, own_team]
    return missed, np.maximum.accumulate(np.where(has_box_score, calendar[:, None], NEVER))[day, team]


def _features(
    timeline: Timeline,
    form: Form,
    snapshot: Ints,
    lineup: Ints,
    has_report: Bools,
    missed: Floats,
    is_cleared: Bools,
    is_fresh: Bools,
) -> Floats:
    """What tells whether an unlisted player will play.

    One is cleared if a report explained the absence, and fresh if the last game is recent enough to tell.
    """
    weight = np.minimum(form.minutes / timeline.game_scale, 30)[snapshot] / ROTATION_MINUTES
    role = 2 * (weight - 1)
    has_missed, log_missed = missed > 0, np.log(np.maximum(missed, 1))
    played_yesterday = np.zeros((len(timeline.days), timeline.teams))
    played_yesterday[timeline.rows(timeline.known_day)[:, None], timeline.sides] = 1
    shortfall = (0.75 - form.played_minutes / form.minutes[form.previous]).clip(0)
    features = {
        "plays_logit": np.ones(len(role)),
        "plays_role_logit": role,
        "plays_reported_logit": has_report,
        "plays_reported_role_logit": has_report * role,
        "plays_fragile_logit": form.fragility[snapshot] * ~has_missed,
        "plays_back_to_back_logit": played_yesterday.take(lineup) * weight * ~has_missed,
        "plays_late_season_logit": timeline.lateness(7).take(lineup) * (role + 1),
        "plays_left_early_logit": shortfall[snapshot] * weight * (is_fresh & ~has_missed),
        "plays_missed_logit": has_missed,
        "plays_missed_role_logit": has_missed * role * ~is_cleared,
        "plays_log_missed_logit": log_missed,
        "plays_cleared_logit": is_cleared & has_missed,
        "plays_cleared_log_missed_logit": is_cleared * log_missed,
    }
    return np.array([features[name] for name in PLAYING_LOGITS])
