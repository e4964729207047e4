"""The weighted TeamRank of Daud and Muhammad: beating a team that loses heavily is worth less.

Each link is one over the loser's defeats, runs and wickets lost by, weighted by `match_weight`, `runs_weight`
and `wickets_weight` as percentages. That follows the paper's worked example. Its equation 4 divides once
more, contradicts the example and diverges.
"""

import numpy as np

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.core.random_walk import settle
from ranking_core.methods.cricket.paper import Window, paper_method, shares
from ranking_core.methods.cricket.teamrank import DAMPING

WEIGHTS = {"match_weight": 60.0, "runs_weight": 20.0, "wickets_weight": 20.0}


def weighted_links(window: Window, parameters: Parameters) -> Floats:
    """Days by losers by winners."""
    wins = window.wins
    lost = [window.lost(amount) for amount in (1.0, wins.margin_runs, wins.margin_wickets)]
    percentages = 100 * shares(np.array([[parameters[name] for name in WEIGHTS]]))[0]
    outlinks = np.tensordot(percentages, lost, axes=1)
    # With no weight on matches, a defeat without a margin would pass on more than the loser has.
    links: Floats = window.defeats() / np.maximum(outlinks, lost[0]).clip(min=1)[..., None]
    return links


def weighted_teamrank(window: Window, parameters: Parameters) -> Floats:
    """Each team's share of what was won.

    The links are so weak that the paper's scores all lie within a hair of the share that every team gets
    for nothing. Leaving that out keeps their order and makes them readable.
    """
    links = weighted_links(window, parameters)
    scores = settle(links, parameters["damping"], shares(window.weight))
    return shares(np.vecmat(scores, links))


METHOD = paper_method(weighted_teamrank, DAMPING | WEIGHTS)
