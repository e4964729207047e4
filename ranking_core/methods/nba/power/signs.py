"""What recent box scores say about a team that its margins and the lines both miss.

Opponents' hot shooting and close wins are mostly luck, and count for too much. Shot selection and passing
last, and count for too little. This stays outside the filter, where the next line would undo it.
"""

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.nba.power.parameters import SIGNS
from ranking_core.methods.nba.power.timeline import Timeline

THREE_POINT_RATE = 0.355
FREE_THROW_RATE = 0.77
KEPT_PER_GAME = 0.88


def three_point_luck(played: pd.DataFrame) -> Floats:
    """Games by sides: points from threes made beyond the usual rate."""
    return 3 * (_by_side(played, "threes_made") - THREE_POINT_RATE * _by_side(played, "threes_attempted"))


def read_signs(played: pd.DataFrame, timeline: Timeline) -> Floats:
    """Days by teams by `SIGNS`: a fading average over the team's games. What is unknown counts as zero."""
    threes = three_point_luck(played)
    free_throws = _by_side(played, "free_throws_made") - FREE_THROW_RATE * _by_side(
        played, "free_throws_attempted"
    )
    derived = {
        "three_point_luck": threes,
        "opponent_three_point_luck": threes[:, ::-1],
        "free_throw_luck": _lead(free_throws),
        "wins": np.sign(_lead(_by_side(played, "points"))),
    }
    amounts = [derived[name] if name in derived else _lead(_by_side(played, name)) for name in SIGNS]
    games = timeline.games.astype(np.int64)
    number = games[timeline.rows(timeline.known_day)[:, None], timeline.sides]
    averages = np.zeros((games.max() + 1, timeline.teams, len(SIGNS)))
    averages[number, timeline.sides] = (1 - KEPT_PER_GAME) * np.nan_to_num(np.stack(amounts, axis=-1))
    for game in range(1, len(averages)):
        averages[game] += KEPT_PER_GAME * averages[game - 1]
    return averages[games, np.arange(timeline.teams)]


def _by_side(played: pd.DataFrame, statistic: str) -> Floats:
    return np.column_stack([played[f"{side}_{statistic}"].to_numpy(float) for side in ("home", "away")])


def _lead(by_side: Floats) -> Floats:
    return by_side - by_side[:, ::-1]
