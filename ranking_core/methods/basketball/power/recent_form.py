"""What recent box scores say about a team that its margins and the lines both miss.

Opponents' hot shooting is mostly luck, and counts for too much. Shot selection and passing count for too
little. This stays outside the filter, where the next line would undo it.
"""

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.basketball.power.parameters import RECENT_FORM
from ranking_core.methods.basketball.power.timeline import Timeline, by_side
from ranking_core.methods.core.method import Parameters

KEPT_PER_GAME = 0.93
"""Tuned."""


def three_point_luck(played: pd.DataFrame, parameters: Parameters) -> Floats:
    """Games by sides: points from threes made beyond the usual rate. Zero without a box score."""
    usual = parameters["three_point_rate"] * by_side(played, "threes_attempted")
    return np.nan_to_num(3 * (by_side(played, "threes_made") - usual))


def read_recent_form(played: pd.DataFrame, timeline: Timeline, luck: Floats) -> Floats:
    """Days by teams by `RECENT_FORM`: a fading average over the team's games. An unknown counts as zero."""
    amounts = {
        "recent_opponent_three_point_luck_points": luck[:, ::-1],
        "recent_threes_attempted_points": _lead(by_side(played, "threes_attempted")),
        "recent_assists_points": _lead(by_side(played, "assists")),
    }
    games = timeline.games.astype(np.int64)
    number = games[timeline.rows(timeline.known_day)[:, None], timeline.sides]
    averages = np.zeros((games.max() + 1, timeline.teams, len(RECENT_FORM)))
    averages[number, timeline.sides] = np.stack([amounts[name] for name in RECENT_FORM], axis=-1)
    averages *= 1 - KEPT_PER_GAME
    for game in range(1, len(averages)):
        averages[game] += KEPT_PER_GAME * averages[game - 1]
    return averages[games, np.arange(timeline.teams)]


def _lead(amount: Floats) -> Floats:
    return np.nan_to_num(amount - amount[:, ::-1])
