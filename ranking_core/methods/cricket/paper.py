"""What the four methods of Daud and Muhammad, "Ranking Cricket Teams through Runs and Wickets", share.

Each scores the defeats of the last `window_days`. Draws and ties count only toward being ranked.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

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
from ranking_core.methods.evidence import Bools, Days, Evidence, Floats, Ints
from ranking_core.methods.method import Method, Parameters, Ratings, State

WINLESS_STRENGTH = 0.2
"""Forecasts compare the logarithms of scores. Adding this share of the mean score keeps a zero finite."""


@dataclass(frozen=True)
class Window:
    """The matches with a winner that count on each day."""

    wins: Matches
    days: Days
    since: Days
    is_active: Bools
    """Days by teams: whether the team played at all. The others are no part of that day's graph."""

    def totals(self, team: Ints, amount: Floats | float = 1.0) -> Floats:
        """Days by teams: each match's `amount`, credited to its `team`."""
        return window_totals(self.wins, self.days, self.since, team, self.is_active.shape[1], amount)

    def defeats(self) -> Floats:
        """Days by losers by winners."""
        days, teams = self.is_active.shape
        pair = self.wins.loser * teams + self.wins.winner
        return window_totals(self.wins, self.days, self.since, pair, teams**2).reshape(days, teams, teams)


def shares(amounts: Floats) -> Floats:
    """Each team's part of its day's total, or zeros."""
    totals = amounts.sum(axis=1, keepdims=True)
    return amounts / np.where(totals > 0, totals, 1)


def paper_method(score: Callable[[Window, Parameters], Floats], constants: Parameters) -> Method:
    """The method that rates by `score`, an array of days by teams with nothing below zero."""

    def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
        matches, since = own_format(evidence, days[-1]), window_start(days, parameters)
        played = matches_played(matches, days, since, len(evidence.teams))
        is_active = played > 0

        # A hundred nations play T20Is and a dozen play Tests: solve for those of this format only.
        is_scored = is_active.any(axis=0)
        place = is_scored.cumsum() - 1
        wins = matches.where((matches.home_result != 0.5) & is_scored[matches.home] & is_scored[matches.away])
        wins = wins._replace(home=place[wins.home], away=place[wins.away])
        rating = np.zeros(played.shape)
        rating[:, is_scored] = score(Window(wins, days, since, is_active[:, is_scored]), parameters)
        rating *= is_active

        strength = np.log(shares(rating) * is_active.sum(axis=1, keepdims=True) + WINLESS_STRENGTH)
        is_ranked = has_played_enough(played, parameters)
        return Ratings(rating, played, is_ranked, forecaster(evidence, strength, parameters))

    defaults = {**constants, **ELIGIBILITY, **HOME_AND_DRAWS, "logit_per_rating": 1.0}
    return Method(rate, defaults, fitter(rate))
