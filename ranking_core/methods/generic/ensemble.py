"""Ensemble: the ratings and home advantage that best explain the season's margins, with no prior or window.

From the article behind `bayes_ensemble`. Of several solutions that fit alike, the smallest is taken.

- `margin_sd`: the spread of a game's margin around its forecast, in standard points.
"""

from collections.abc import Sequence

import numpy as np

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.generic.any_league import for_any_league
from ranking_core.methods.generic.least_squares import (
    best_margin_sd,
    forecast_margins,
    normal_equations,
    normal_forecasts,
    smallest_solution,
)
from ranking_core.methods.generic.tallies import DECIMALS, Tallies, has_begun


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    first_day = np.searchsorted(days, tallies.counts_from)
    gram, moment = normal_equations(tallies, first_day, np.full_like(first_day, len(days)))
    solution = smallest_solution(gram, moment, tallies.teams).round(DECIMALS)
    forecast = normal_forecasts(solution, tallies.unit(parameters), parameters["margin_sd"])
    return Ratings(solution[:, :-1], tallies.games, tallies.is_member & has_begun(tallies.games), forecast)


def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
    _, margin_sd = best_margin_sd(forecast_margins(rate, seasons, parameters), seasons[0].league)
    return {"margin_sd": margin_sd}


METHOD = Method(rate, {"margin_sd": 15.0}, fit, adapt=for_any_league)
