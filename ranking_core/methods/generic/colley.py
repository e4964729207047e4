"""Colley's ratings: each team's share of wins, corrected for whom it played. The average is one half."""

import numpy as np

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.core.scale import scale_fitter
from ranking_core.methods.generic.any_league import for_any_league
from ranking_core.methods.generic.least_squares import solve_each
from ranking_core.methods.generic.tallies import SCALE, Tallies, from_scratch


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    record = 1 + (tallies.wins - tallies.games / 2)
    rating = solve_each(tallies.laplacian() + 2 * np.eye(tallies.teams), record)
    return from_scratch(rating, rating, tallies.games, parameters, tallies.is_member)


METHOD = Method(rate, {**SCALE, "logit_per_rating": 4.0}, scale_fitter(rate), adapt=for_any_league)
