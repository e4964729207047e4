"""The unified TeamRank of Daud and Muhammad: the weighted one, with jumps in proportion to the t-index."""

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.core.random_walk import settle
from ranking_core.methods.cricket.paper import Window, paper_method, shares
from ranking_core.methods.cricket.t_index import t_index
from ranking_core.methods.cricket.teamrank import DAMPING
from ranking_core.methods.cricket.weighted_teamrank import WEIGHTS, weighted_links


def unified_teamrank(window: Window, parameters: Parameters) -> Floats:
    """Scaled to add up to one."""
    jumps = shares(t_index(window, parameters))
    return shares(settle(weighted_links(window, parameters), parameters["damping"], jumps))


METHOD = paper_method(unified_teamrank, DAMPING | WEIGHTS)
