"""What recent box scores say about a team that its margins and the lines both miss.

Opponents' hot shooting and winning streaks are mostly luck, and count for too much. Shot selection, passing
and tired legs count for too little. This stays outside the filter, where the next line would undo it.
"""

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods.basketball.power.parameters import RECENT_FORM
from ranking_core.methods.basketball.power.timeline import Timeline, by_side
from ranking_core.methods.core.method import Parameters

HEAVY_MINUTES = 32.0
"""Playing longer than this is tiring."""
KEPT_PER_GAME = np.array([0.6 if name in ("streak", "heavy_minutes") else 0.88 for name in RECENT_FORM])


def three_point_luck(played: pd.DataFrame, parameters: Parameters) -> Floats:
    """Games by sides: points from threes made beyond the usual rate."""
    return 3 * _made_beyond(played, "threes", parameters["three_point_rate"])


def read_recent_form(evidence: Evidence, timeline: Timeline, parameters: Parameters) -> Floats:
    """Days by teams by `RECENT_FORM`: a fading average over the team's games. An unknown counts as zero."""
    played = evidence.played
    threes, wins = three_point_luck(played, parameters), np.sign(np.outer(timeline.margin, (1, -1)))
    free_throws = _made_beyond(played, "free_throws", parameters["free_throw_rate"])
    derived = {
        "three_point_luck": threes,
        "opponent_three_point_luck": threes[:, ::-1],
        "free_throw_luck": _lead(free_throws),
        "wins": wins,
        "streak": wins,
        "heavy_minutes": _heavy_minutes(evidence.player_games, timeline),
    }
    amounts = [derived[name] if name in derived else _lead(by_side(played, name)) for name in RECENT_FORM]
    games = timeline.games.astype(np.int64)
    number = games[timeline.rows(timeline.known_day)[:, None], timeline.sides]
    averages = np.zeros((games.max() + 1, timeline.teams, len(RECENT_FORM)))
    averages[number, timeline.sides] = (1 - KEPT_PER_GAME) * np.nan_to_num(np.stack(amounts, axis=-1))
    for game in range(1, len(averages)):
        averages[game] += KEPT_PER_GAME * averages[game - 1]
    return averages[games, np.arange(timeline.teams)]


def _made_beyond(played: pd.DataFrame, shots: str, usual_rate: float) -> Floats:
    return by_side(played, f"{shots}_made") - usual_rate * by_side(played, f"{shots}_attempted")


def _heavy_minutes(player_games: pd.DataFrame, timeline: Timeline) -> Floats:
    game, team = player_games[["game", "team"]].to_numpy(np.int64).T
    beyond = np.fmax(player_games["minutes"].to_numpy(float) - HEAVY_MINUTES * timeline.game_scale, 0)
    side = 2 * game + (team == timeline.sides[game, 1])
    return np.bincount(side, beyond, minlength=timeline.sides.size).reshape(-1, 2).astype(float)


def _lead(amount: Floats) -> Floats:
    return amount - amount[:, ::-1]
