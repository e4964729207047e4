"""The baseline: a team's rating is the number of games that it has won this season."""

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.core.scale import scale_fitter
from ranking_core.methods.generic.tallies import SCALE, Tallies, from_scratch


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    wins, games = tallies.by_team(tallies.winner), tallies.games
    return from_scratch(wins, wins / games.mean(axis=1, keepdims=True).clip(1), games, parameters)


METHOD = Method(rate, {**SCALE, "logit_per_rating": 4.0}, scale_fitter(rate))
