"""The shared probability scale, with draws in Tests only."""

from collections.abc import Callable, Sequence

from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods.core.method import Fixtures, Forecasts, Parameters
from ranking_core.methods.core.scale import scale_fitter, scaled
from ranking_core.methods.core.walk import Rate

HOME_AND_DRAWS = {"home_logit": 0.4, "draw_share": 0.25}
WOMEN_DRAW_SHARE = 0.5
"""Their Tests mostly last four days, and are too few for a fit."""


def forecaster(
    evidence: Evidence, strength: Floats, parameters: Parameters
) -> Callable[[Fixtures], Forecasts]:
    return scaled(strength, _for_format(evidence, parameters))


def fitter(rate: Rate) -> Callable[[Sequence[Evidence], Parameters], Parameters]:
    def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
        return scale_fitter(rate)(seasons, _for_format(seasons[-1], parameters))

    return fit


def _for_format(evidence: Evidence, parameters: Parameters) -> Parameters:
    if evidence.league.format != "test":
        return {**parameters, "draw_share": 0.0}
    return {**parameters, "draw_share": WOMEN_DRAW_SHARE} if evidence.league.gender == "women" else parameters
