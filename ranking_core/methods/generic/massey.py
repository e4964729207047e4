"""Massey's ratings: least squares on the season's margins, with no term for home advantage."""

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.core.scale import scale_fitter
from ranking_core.methods.generic.any_league import for_any_league
from ranking_core.methods.generic.least_squares import smallest_solution
from ranking_core.methods.generic.tallies import SCALE, Tallies, from_scratch


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    net_points = tallies.by_team(tallies.home, tallies.margin) - tallies.by_team(tallies.away, tallies.margin)
    rating = smallest_solution(tallies.laplacian(), net_points, tallies.teams)
    strength = rating / tallies.unit(parameters)[:, None]
    return from_scratch(rating, strength, tallies.games, parameters, tallies.is_member)


METHOD = Method(rate, {**SCALE, "logit_per_rating": 0.14}, scale_fitter(rate), adapt=for_any_league)
