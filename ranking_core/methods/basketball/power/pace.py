"""Possessions, estimated from box scores as Oliver (2004, Basketball on Paper) does."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods.basketball.power.timeline import Timeline, by_side
from ranking_core.methods.core.method import State
from ranking_core.methods.generic.tallies import carried

POSSESSIONS = {
    "field_goals_attempted": 1.0,
    "free_throws_attempted": 0.44,
    "offensive_rebounds": -1.0,
    "turnovers": 1.0,
}
USUAL_POSSESSIONS_PER_MINUTE = 2.05
"""Measured, in games of 48 and of 40 minutes alike. It stands until a season's own box scores replace it."""
PRIOR_GAMES, KEPT_PER_SUMMER = 5, 0.6
"""Assumed: last season's pace, shrunk, counts as this many games."""


class Pace(NamedTuple):
    possessions: Floats
    """By game played: one side's, or NaN without a box score."""
    league: Floats
    """By day: one side's possessions in an average game."""
    team: Floats
    """Days by teams: the share by which its games have more than that."""


def read_pace(evidence: Evidence, timeline: Timeline, state: State) -> Pace:
    played, rules = evidence.played, timeline.game_rules
    possessions = np.sum([weight * by_side(played, name) for name, weight in POSSESSIONS.items()], (0, 2)) / 2
    possessions[possessions <= 0] = np.nan
    length = np.fmax(by_side(played, "minutes").mean(axis=1) / rules.team_minutes, 1)
    usual = USUAL_POSSESSIONS_PER_MINUTE * rules.minutes
    is_known, log_pace = np.isfinite(possessions), np.nan_to_num(np.log(possessions / length / usual))
    games, sums = timeline.by_team(is_known, is_known), timeline.by_team(log_pace, log_pace)
    league = sums.sum(axis=1, keepdims=True) / games.sum(axis=1, keepdims=True).clip(1)
    last_season = KEPT_PER_SUMMER * carried(state, "pace", evidence)
    shares = (sums - games * league + PRIOR_GAMES * last_season) / (games + PRIOR_GAMES)
    return Pace(possessions, usual * np.exp(league[:, 0]), shares - shares.mean(axis=1, keepdims=True))
