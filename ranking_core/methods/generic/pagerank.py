"""PageRank over a graph in which a team links to each one that has outscored it, by their net points.

This is the baseline of "Learning to Rank Sports Teams on a Graph". A day's ratings add up to one.
"""

import numpy as np

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.core.random_walk import pagerank
from ranking_core.methods.core.scale import scale_fitter
from ranking_core.methods.generic.any_league import for_any_league
from ranking_core.methods.generic.tallies import SCALE, Tallies, from_scratch

DAMPING = 0.85


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    lost_by = tallies.by_pair(tallies.away, tallies.home, tallies.margin)
    rating = pagerank((lost_by - lost_by.mT).clip(0), DAMPING, tallies.is_member.astype(float))
    average = 1 / tallies.is_member.sum(axis=1, keepdims=True).clip(1)
    strength = np.log(np.where(tallies.is_member, rating, average))
    return from_scratch(rating, strength, tallies.games, parameters, tallies.is_member)


METHOD = Method(rate, {**SCALE, "logit_per_rating": 1.0}, scale_fitter(rate), adapt=for_any_league)
