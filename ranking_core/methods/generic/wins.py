"""The baseline: a team's rating is the number of games that it has won this season. A draw is a half."""

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.core.scale import scale_fitter
from ranking_core.methods.generic.any_league import for_any_league
from ranking_core.methods.generic.tallies import SCALE, Tallies, from_scratch


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    strength = tallies.wins / tallies.games_per_member.clip(1)
    return from_scratch(tallies.wins, strength, tallies.games, parameters, tallies.is_member)


METHOD = Method(rate, {**SCALE, "logit_per_rating": 4.0}, scale_fitter(rate), adapt=for_any_league)
