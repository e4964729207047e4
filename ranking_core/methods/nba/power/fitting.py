"""Fits the parameters to earlier seasons."""

from collections.abc import Sequence

from ranking_core.methods.evidence import Evidence
from ranking_core.methods.method import Parameters
from ranking_core.methods.nba.power.parameters import EFFECTS
from ranking_core.methods.nba.power.rating import rate
from ranking_core.methods.walk import walk_seasons


def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
    """Each effect starts the next season where the filter left it."""
    for _, _, ratings in list(walk_seasons(rate, seasons, parameters))[-1:]:
        learned = zip(EFFECTS, ratings.state["effects"].tolist(), strict=True)
        parameters = {**parameters, **{f"{name}_points": points for name, points in learned}}
    return parameters
