"""What recent box scores say about a team that its margins and the lines both miss.

Opponents' hot shooting and winning streaks are mostly luck, and count for too much. Shot selection, passing
and tired legs count for too little. This stays outside the filter, where the next line would undo it.
"""

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods.basketball.power.parameters import SIGNS
from ranking_core.methods.basketball.power.timeline import Timeline, by_side

THREE_POINT_RATE = 0.355
FREE_THROW_RATE = 0.77
HEAVY_MINUTES = 32.0
"""What a player plays beyond this tires him."""
KEPT_PER_GAME = np.array([0.6 if name in ("streak", "heavy_minutes") else 0.88 for name in SIGNS])


def three_point_luck(played: pd.DataFrame) -> Floats:
    """Games by sides: points from threes made beyond the usual rate."""
    return 3 * (by_side(played, "threes_made") - THREE_POINT_RATE * by_side(played, "threes_attempted"))


def read_signs(evidence: Evidence, timeline: Timeline) -> Floats:
    """Days by teams by `SIGNS`: a fading average over the team's games. What is unknown counts as zero."""
    played = evidence.played
    threes, wins = three_point_luck(played), np.sign(np.outer(timeline.margin, (1, -1)))
    free_throws = by_side(played, "free_throws_made") - FREE_THROW_RATE * by_side(
        played, "free_throws_attempted"
    )
    derived = {
        "three_point_luck": threes,
        "opponent_three_point_luck": threes[:, ::-1],
        "free_throw_luck": _lead(free_throws),
        "wins": wins,
        "streak": wins,
        "heavy_minutes": _heavy_minutes(evidence.player_games, timeline),
    }
    amounts = [derived[name] if name in derived else _lead(by_side(played, name)) for name in SIGNS]
    games = timeline.games.astype(np.int64)
    number = games[timeline.rows(timeline.known_day)[:, None], timeline.sides]
    averages = np.zeros((games.max() + 1, timeline.teams, len(SIGNS)))
    averages[number, timeline.sides] = (1 - KEPT_PER_GAME) * np.nan_to_num(np.stack(amounts, axis=-1))
    for game in range(1, len(averages)):
        averages[game] += KEPT_PER_GAME * averages[game - 1]
    return averages[games, np.arange(timeline.teams)]


def _heavy_minutes(player_games: pd.DataFrame, timeline: Timeline) -> Floats:
    game, team = player_games[["game", "team"]].to_numpy(np.int64).T
    beyond = np.fmax(player_games["minutes"].to_numpy(float) - HEAVY_MINUTES, 0)
    side = 2 * game + (team == timeline.sides[game, 1])
    return np.bincount(side, beyond, minlength=timeline.sides.size).reshape(-1, 2).astype(float)


def _lead(amount: Floats) -> Floats:
    return amount - amount[:, ::-1]
