"""What the four methods of Daud and Muhammad, "Ranking Cricket Teams through Runs and Wickets", share.

Each scores the defeats of the last `window_days`. Draws and ties count only toward being ranked.

The paper ranks ten Full Members, who all meet. With a hundred nations, one that beats its neighbours every
month would outscore them, and one that seldom plays would hand all its score to whoever beat it. So an
associate, or a team with too few matches to be ranked, counts for only `minor_weight` of the rest: as a
victim in the t-index, and as a starting point of the random walk. Otherwise the formulas are the paper's.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.cricket.matches import (
    ELIGIBILITY,
    Matches,
    has_played_enough,
    matches_played,
    own_format,
    window_start,
    window_totals,
)
from ranking_core.methods.cricket.scale import HOME_AND_DRAWS, fitter, forecaster
from ranking_core.methods.cricket.standing import Standing, standings

WINLESS_STRENGTH = 0.2
"""Forecasts compare the logarithms of scores. Adding this share of the mean score keeps a zero finite."""


@dataclass(frozen=True)
class Window:
    """The matches with a winner that count on each day."""

    wins: Matches
    days: Days
    since: Days
    weight: Floats
    """Days by teams: 1 for a ranked Full Member, 0 for a team that did not play, and little for others."""

    def defeats(self, amount: Floats | float = 1.0) -> Floats:
        """Days by losers by winners: how many, or the sum of each one's `amount`."""
        days, teams = self.weight.shape
        pair = self.wins.loser * teams + self.wins.winner
        totals = window_totals(self.wins, self.days, self.since, pair, teams**2, amount)
        return totals.reshape(days, teams, teams)

    def lost(self, amount: Floats | float = 1.0) -> Floats:
        """Days by losers: the same, whoever won."""
        return window_totals(self.wins, self.days, self.since, self.wins.loser, self.weight.shape[1], amount)


def shares(amounts: Floats) -> Floats:
    """Each team's part of its day's total, or zeros."""
    totals = amounts.sum(axis=1, keepdims=True)
    return amounts / np.where(totals > 0, totals, 1)


def paper_method(score: Callable[[Window, Parameters], Floats], constants: Parameters) -> Method:
    """The method that rates by `score`, an array of days by teams with nothing below zero."""

    def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
        matches, since = own_format(evidence, days[-1]), window_start(days, parameters)
        played = matches_played(matches, days, since, len(evidence.teams))
        is_active, is_ranked = played > 0, has_played_enough(played, parameters)
        is_full_member = standings(evidence.teams, evidence.league, evidence.season) == Standing.FULL_MEMBER
        weight = np.where(
            is_active, np.where(is_full_member & is_ranked, 1.0, parameters["minor_weight"]), 0.0
        )

        # A hundred nations play T20Is and a dozen play Tests: solve for those of this format only.
        is_scored = played.sum(axis=0) > 0
        rating = np.zeros(played.shape)
        window = Window(_wins_among(matches, is_scored), days, since, weight[:, is_scored])
        rating[:, is_scored] = score(window, parameters)
        rating *= is_active

        strength = np.log(shares(rating) * is_active.sum(axis=1, keepdims=True) + WINLESS_STRENGTH)
        return Ratings(rating, played, is_ranked, forecaster(evidence, strength, parameters))

    defaults = {"minor_weight": 0.1, "logit_per_rating": 1.0, **HOME_AND_DRAWS, **ELIGIBILITY}
    return Method(rate, {**defaults, **constants}, fitter(rate))


def _wins_among(matches: Matches, is_kept: Bools) -> Matches:
    """The matches with a winner between kept teams, each numbered by its place among those."""
    wins = matches.where((matches.home_result != 0.5) & is_kept[matches.home] & is_kept[matches.away])
    place = is_kept.cumsum() - 1
    return wins._replace(home=place[wins.home], away=place[wins.away])
