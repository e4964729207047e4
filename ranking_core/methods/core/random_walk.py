"""PageRank and its relatives, for many days in one batched solve.

`links[day, source, target]` is how strongly `source` vouches for `target`, as a loser does for the winner.
`damping` is a number, or an array that broadcasts to days by teams, and so is `teleport`.
"""

import numpy as np

from ranking_core.leagues.evidence import Floats


def settle(links: Floats, damping: Floats | float, teleport: Floats | float) -> Floats:
    """The scores for which `score = damping * inflow + (1 - damping) * teleport`, as days by teams.

    A team passes on its score times each of its links, taken as they are. They may add up to less than one,
    in which case the rest leaks away, but not to more.
    """
    dampings = np.broadcast_to(damping, links.shape[:-1])
    system = np.eye(links.shape[-1]) - dampings[..., None] * links.mT
    return np.linalg.solve(system, ((1 - dampings) * teleport)[..., None])[..., 0]


def pagerank(links: Floats, damping: Floats | float, teleport: Floats | float = 1.0) -> Floats:
    """Page and Brin's PageRank, as days by teams. With one damping for all, a day's scores add up to one.

    Links and `teleport` are relative weights. A team without links shares its score out as `teleport` does,
    and a day whose `teleport` is all zeros has an even one.
    """
    weights = np.broadcast_to(teleport, links.shape[:-1])
    jumps = _shares(weights, otherwise=1 / max(links.shape[-1], 1))
    return settle(_shares(links, otherwise=jumps[..., None, :]), damping, jumps)


def _shares(weights: Floats, otherwise: Floats | float) -> Floats:
    totals = weights.sum(axis=-1, keepdims=True)
    return np.where(totals > 0, weights / np.where(totals > 0, totals, 1), otherwise)
