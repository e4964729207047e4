"""Turns a gap in ratings into a forecast, for the methods that have no probabilities of their own."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import scipy
from scipy.special import expit, log_expit

from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods.core.method import Fixtures, Forecasts, Parameters
from ranking_core.methods.core.search import converged
from ranking_core.methods.core.walk import Rate, walk_seasons

MOST_CERTAIN_LOGIT = 5.0
"""No gap is taken to mean more than 99.3%."""
PRIOR_GAMES = 10
"""How many games' weight holds a fit near its starting values, so that a thin history cannot run away.

The parameter `home_games`, where there is one, does that for home advantage.
"""


def scaled(strength: Floats, parameters: Parameters) -> Callable[[Fixtures], Forecasts]:
    """Forecasts from `strength`, an array of days by teams.

    The log odds of a home win, given a winner, are `logit_per_rating` times the gap plus `home_logit`.
    With `points_per_logit` there is a margin too, and `draw_share` is the chance of a draw.
    """

    def forecast(fixtures: Fixtures) -> Forecasts:
        gap = strength[fixtures.day, fixtures.home] - strength[fixtures.day, fixtures.away]
        logit = parameters["logit_per_rating"] * gap + parameters["home_logit"] * ~fixtures.is_neutral
        logit = logit.clip(-MOST_CERTAIN_LOGIT, MOST_CERTAIN_LOGIT)
        draw = np.full(len(gap), parameters.get("draw_share", 0.0))
        margin = parameters["points_per_logit"] * logit if "points_per_logit" in parameters else None
        return Forecasts(expit(logit) * (1 - draw), draw, margin)

    return forecast


def scale_fitter(rate: Rate) -> Callable[[Sequence[Evidence], Parameters], Parameters]:
    """A `Method.fit` for a method that forecasts through `scaled`: each game is seen as of its own date."""

    def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
        # With no home term and a small known slope, the forecast gives back the gap that it was made from.
        slope = abs(parameters["logit_per_rating"]) / 1000
        probe = {**parameters, "logit_per_rating": slope, "home_logit": 0.0, "points_per_logit": 1 / slope}
        games = pd.concat(
            games.assign(gap=ratings.forecast(fixtures).home_margin)
            for games, fixtures, ratings in walk_seasons(rate, seasons, probe)
        )
        return {**parameters, **_fit_scale(games, parameters)}

    return fit


def _fit_scale(games: pd.DataFrame, start: Parameters) -> Parameters:
    is_decided = games["home_result"].isin((0, 1)).to_numpy()
    all_terms = np.column_stack([games["gap"] * start["logit_per_rating"], ~games["is_neutral"]])
    terms, sign = all_terms[is_decided], 2 * games["home_result"].to_numpy()[is_decided] - 1
    guess = np.array([1.0, start["home_logit"]])
    hold = np.array([1.0, start.get("home_games", PRIOR_GAMES) / PRIOR_GAMES])

    def loss(weights: Floats) -> float:
        straying = PRIOR_GAMES / 8 * (hold * (weights - guess) ** 2).sum()
        return float(-log_expit(sign * (terms @ weights)).sum() + straying)

    search = scipy.optimize.minimize(loss, guess, bounds=[(0.01, None), (None, None)])
    weights = converged(search, "the scale of ratings").x
    fitted = {"logit_per_rating": weights[0] * start["logit_per_rating"], "home_logit": weights[1]}
    logit = all_terms @ weights
    if "points_per_logit" in start and logit.any():
        fitted["points_per_logit"] = max(logit @ games["home_margin"].to_numpy() / (logit @ logit), 0.0)
    if "draw_share" in start:
        draws = (games["result"] == "draw").sum()
        fitted["draw_share"] = (draws + PRIOR_GAMES * start["draw_share"]) / (len(games) + PRIOR_GAMES)
    return fitted
