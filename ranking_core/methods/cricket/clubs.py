"""Keeps every method humble in a league of clubs.

Clubs are near-equal by design, and auctions redraw their squads. A season has some sixty matches, which
bookmakers forecast no better than a coin. So each method has constants of its own here, and every fit starts
from them and not from the last fit: one step after another would end at whatever luck the matches hold.
"""

from collections.abc import Sequence
from dataclasses import replace

from ranking_core.leagues import League
from ranking_core.leagues.evidence import Evidence
from ranking_core.methods.core.method import Method, Parameters

HOME = {"home_logit": 0.1, "home_games": 400.0}
PAPER = {**HOME, "logit_per_rating": 0.2}
CONSTANTS: dict[str, Parameters] = {
    "power": {
        "full_member_sd": 0.05,
        "full_member_drift": 0.02,
        "format_sd": 0.15,
        "format_years": 2.0,
        "form_sd": 0.05,
        "test_slope": 1.0,
        "odi_slope": 1.0,
        "t20i_slope": 1.0,
    },
    "elo": {**HOME, "k": 15.0, "home_points": 15.0, "logit_per_rating": 0.002},
    "icc": {**HOME, "logit_per_rating": 0.005},
    "t_index": PAPER,
    "teamrank": PAPER,
    "weighted_teamrank": PAPER,
    "unified_teamrank": PAPER,
    "colley": {**HOME, "logit_per_rating": 1.0},
    "massey": {**HOME, "logit_per_rating": 0.025},
    "pagerank": {**HOME, "logit_per_rating": 0.2},
    "wins": {**HOME, "logit_per_rating": 0.8},
    "ensemble": {"margin_sd": 200.0},
    "bayes_ensemble": {"margin_sd": 30.0, "prior_weight": 24.0, "home_points": 1.0, "home_games": 400.0},
}
UNFITTED = ("ensemble", "bayes_ensemble")
"""No prior holds their fits, so they keep their constants."""


def for_clubs(method: Method, name: str, league: League) -> Method:
    """Another package's method is left as it is."""
    if name not in CONSTANTS:
        return method
    defaults = {**method.defaults, **CONSTANTS[name]}

    def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
        window = {"window": parameters["window"]} if "window" in parameters else {}
        start = {**defaults, **league.constants.get(name, {}), **window}
        return start if name in UNFITTED else method.fit(seasons, start)

    return replace(method, defaults=defaults, fit=fit)
