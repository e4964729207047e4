"""Elo's ratings, with home advantage, margins and a carry-over between seasons. The average is 1500.

- `k`: the most that a win by ten standard points can move a rating.
- `margin_power`: a game's K grows as its margin to this power. At zero only the winner matters.
- `home_advantage`: in rating points.
- `carry_over`: the share of its distance from the average that a team keeps from one season to the next.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy
from scipy.special import log_expit

from ranking_core.leagues.evidence import Days, Evidence, Floats
from ranking_core.methods.core.elo_updates import LOGIT_PER_POINT, elo_path
from ranking_core.methods.core.method import Method, Parameters, Ratings, State, result_days
from ranking_core.methods.core.scale import scale_fitter, scaled
from ranking_core.methods.core.search import converged
from ranking_core.methods.generic.any_league import for_any_league
from ranking_core.methods.generic.tallies import DECIMALS, SCALE, Tallies, carried, has_begun, input_days

AVERAGE = 1500.0
TYPICAL_MARGIN = 10.0
DRAW_MARGIN = 7.0
"""A draw has the K of a narrow win: with none, holding the favourite would earn nothing."""
UPDATE = {"k": 20.0, "margin_power": 0.5, "home_advantage": 70.0, "carry_over": 0.75}
BOUNDS = {
    "k": (5.0, 60.0),
    "margin_power": (0.0, 1.5),
    "home_advantage": (0.0, 150.0),
    "carry_over": (0.0, 1.0),
}


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    last_season = carried(state, "elo", evidence)
    path = _path(tallies, last_season, parameters)
    rating = (AVERAGE + path[np.searchsorted(tallies.counts_from, days, side="right")]).round(DECIMALS)
    games = tallies.games
    return Ratings(
        rating=rating,
        games=games,
        is_ranked=tallies.is_member & (has_begun(games) | last_season.any()),
        forecast=scaled(rating, parameters),
        state={"teams": np.array(evidence.teams), "elo": rating[-1]},
    )


def _path(tallies: Tallies, last_season: Floats, parameters: Parameters) -> Floats:
    unit = replace(tallies, days=tallies.counts_from).unit(parameters)
    size = np.where(tallies.margin == 0, DRAW_MARGIN, abs(tallies.margin) / unit)
    return elo_path(
        start=parameters["carry_over"] * last_season,
        home=tallies.home,
        away=tallies.away,
        result=tallies.home_result,
        k=parameters["k"] * (size / TYPICAL_MARGIN) ** parameters["margin_power"],
        home_advantage=np.where(tallies.is_hosted, parameters["home_advantage"], 0.0),
    )


def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
    """The update whose own expectations have the least log loss, and then the scale."""
    results = [Tallies.of(evidence, result_days(evidence)) for evidence in seasons]
    low, high = np.array(list(BOUNDS.values())).T

    def update_at(position: Floats) -> Parameters:
        return dict(zip(BOUNDS, (low + position * (high - low)).tolist(), strict=True))

    def loss(position: Floats) -> float:
        return _log_loss(seasons, results, update_at(position))

    start = (np.array([parameters[name] for name in BOUNDS]) - low) / (high - low)
    best = scipy.optimize.minimize(loss, start, bounds=[(0, 1)] * len(BOUNDS), tol=1e-7)
    return scale_fitter(rate)(seasons, {**parameters, **update_at(converged(best, "Elo's update").x)})


def _log_loss(seasons: Sequence[Evidence], results: Sequence[Tallies], update: Parameters) -> float:
    state: State = {}
    total = 0.0
    for evidence, tallies in zip(seasons, results, strict=True):
        path = _path(tallies, carried(state, "elo", evidence), update)
        state = {"teams": np.array(evidence.teams), "elo": path[-1]}
        before = np.arange(len(tallies.home))
        lead = path[before, tallies.home] - path[before, tallies.away]
        lead += update["home_advantage"] * tallies.is_hosted
        logit, result = lead * LOGIT_PER_POINT, tallies.home_result
        total -= (result * log_expit(logit) + (1 - result) * log_expit(-logit)).sum()
    return total


METHOD = Method(
    rate,
    {**UPDATE, **SCALE, "logit_per_rating": LOGIT_PER_POINT},
    fit,
    carries_state=True,
    input_days=input_days,
    adapt=for_any_league,
)
