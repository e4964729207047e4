"""The team index of Daud and Muhammad: how many runs and wickets a team has won by, whoever it beat."""

import numpy as np

from ranking_core.methods.cricket.paper import Window, paper_method
from ranking_core.methods.evidence import Floats
from ranking_core.methods.method import Parameters


def t_index(window: Window, parameters: Parameters) -> Floats:
    """The mean of half the roots of the two totals. A win by an innings counts its runs."""
    wins = window.wins
    runs, wickets = (window.totals(wins.winner, margin) for margin in (wins.margin_runs, wins.margin_wickets))
    return (np.sqrt(wickets) / 2 + np.sqrt(runs) / 2) / 2


METHOD = paper_method(t_index, {})
