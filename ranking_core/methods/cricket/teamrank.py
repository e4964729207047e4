"""The TeamRank of Daud and Muhammad: PageRank, with a link from the loser to the winner of each match.

`damping` is the part of a team's score that comes from those it beat. The rest is shared out.
"""

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.core.random_walk import pagerank
from ranking_core.methods.cricket.paper import Window, paper_method

DAMPING = {"damping": 0.85}


def teamrank(window: Window, parameters: Parameters) -> Floats:
    return pagerank(window.defeats(), parameters["damping"], window.weight)


METHOD = paper_method(teamrank, DAMPING)
