"""The team index of Daud and Muhammad: how many runs and wickets a team has won by."""

import numpy as np

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.cricket.paper import Window, paper_method


def t_index(window: Window, parameters: Parameters) -> Floats:
    """The mean of half the roots of the two totals. A win by an innings counts its runs."""
    margins = window.wins.margin_runs, window.wins.margin_wickets
    runs, wickets = (np.vecmat(window.weight, window.defeats(margin)) for margin in margins)
    index: Floats = (np.sqrt(wickets) / 2 + np.sqrt(runs) / 2) / 2
    return index


METHOD = paper_method(t_index, {})
