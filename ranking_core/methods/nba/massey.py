"""Massey's ratings: least squares on the season's margins, in points, with no term for home advantage."""

import numpy as np

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.method import Method, Parameters, Ratings, State
from ranking_core.methods.nba.least_squares import pseudo_inverse
from ranking_core.methods.nba.tallies import SCALE, Tallies, from_scratch
from ranking_core.methods.scale import scale_fitter


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    net_points = tallies.by_team(tallies.home, tallies.margin) - tallies.by_team(tallies.away, tallies.margin)
    rating = np.matvec(pseudo_inverse(tallies.laplacian(), tallies.teams), net_points)
    return from_scratch(rating, rating, tallies.games(), parameters)


METHOD = Method(rate, {**SCALE, "logit_per_rating": 0.14}, scale_fitter(rate))
