"""Elo's update, game after game. Each sport chooses its own K, home advantage and measure of a result."""

import math

import numpy as np

from ranking_core.leagues.evidence import Floats, Ints

LOGIT_PER_POINT = math.log(10) / 400
"""Elo's scale: a lead of 400 points is odds of ten to one."""


def elo_path(
    start: Floats, home: Ints, away: Ints, result: Floats, k: Floats | float, home_advantage: Floats | float
) -> Floats:
    """Every team's rating after each number of games: row 0 is `start`, and row n follows the first n games.

    `result` is the home side's share of each game, from 0 to 1. `k`, the most that a game can move a rating,
    and `home_advantage`, in rating points, are one number or one per game.
    """
    ratings = start.tolist()
    changes = []
    # Each game needs the ratings that the last one left, and plain floats are far quicker here than arrays.
    games = (column.tolist() for column in np.broadcast_arrays(home, away, result, k, home_advantage))
    for host, visitor, share, most, advantage in zip(*games, strict=True):
        lead = ratings[host] + advantage - ratings[visitor]
        change = most * (share - 1 / (1 + math.exp(-LOGIT_PER_POINT * lead)))
        ratings[host] += change
        ratings[visitor] -= change
        changes.append(change)

    steps = np.zeros((len(changes) + 1, len(start)))
    rows = np.arange(1, len(steps))
    steps[0] = start
    steps[rows, home] = changes
    steps[rows, away] = -steps[rows, home]
    return steps.cumsum(axis=0)
