"""A season's results as arrays, and their running sums as of many days at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints, as_days
from ranking_core.methods.core.method import Parameters, Ratings, State
from ranking_core.methods.core.scale import scaled

DECIMALS = 10
"""Ratings are rounded to this, so that a solver's last bits never split teams whose records are the same."""
HALF_TRUST_GAMES = 10
"""After this many games a team, a rating that starts each season from nothing is half signal, half noise."""
SCALE = {"home_logit": 0.4, "points_per_logit": 7.0}
"""Untuned constants for `scaled`: the home side wins three games in five, by about three points."""


@dataclass(frozen=True)
class Tallies:
    """The played games in order, one element each, and the days on which to add them up."""

    teams: int
    days: Days
    counts_from: Days
    home: Ints
    away: Ints
    is_hosted: Bools
    margin: Floats

    @classmethod
    def of(cls, evidence: Evidence, days: Days) -> "Tallies":
        games, counts_from = evidence.games, as_days(evidence.games["counts_from"])
        is_played = ~np.isnat(counts_from)
        return cls(
            teams=len(evidence.teams),
            days=days,
            counts_from=counts_from[is_played],
            home=games["home"].to_numpy(np.int64)[is_played],
            away=games["away"].to_numpy(np.int64)[is_played],
            is_hosted=~games["is_neutral"].to_numpy(bool)[is_played],
            margin=games["home_margin"].to_numpy(float)[is_played],
        )

    @property
    def winner(self) -> Ints:
        return np.where(self.margin > 0, self.home, self.away)

    @property
    def loser(self) -> Ints:
        return np.where(self.margin > 0, self.away, self.home)

    def by_team(self, team: Ints, value: Floats | float = 1.0) -> Floats:
        """Days by teams: the sum of `value` over the games known, each credited to its `team`."""
        return self._running_sum(team, value, self.teams)

    def by_pair(self, row: Ints, column: Ints, value: Floats | float = 1.0) -> Floats:
        """Days by teams by teams: the same, each game credited to a pair of teams."""
        sums = self._running_sum(row * self.teams + column, value, self.teams**2)
        return sums.reshape(len(self.days), self.teams, self.teams)

    @cached_property
    def games(self) -> Ints:
        return (self.by_team(self.home) + self.by_team(self.away)).astype(np.int64)

    def laplacian(self) -> Floats:
        """Each team's games on the diagonal, and minus the meetings of each pair off it."""
        hosted = self.by_pair(self.home, self.away, -1.0)
        matrix = hosted + hosted.mT
        diagonal = np.arange(self.teams)
        matrix[:, diagonal, diagonal] = self.games
        return matrix

    @cached_property
    def _steps(self) -> tuple[Ints, Ints]:
        """Sums grow a date at a time, whichever days are asked for: each game's step, and each day's."""
        dates, date_of_game = np.unique(self.counts_from.view(np.int64), return_inverse=True)
        return date_of_game + 1, np.searchsorted(dates.view(self.counts_from.dtype), self.days, side="right")

    def _running_sum(self, cell: Ints, value: Floats | float, cells: int) -> Floats:
        step_of_game, step_of_day = self._steps
        steps = np.zeros((step_of_game.max(initial=0) + 1, cells))
        np.add.at(steps.ravel(), step_of_game * cells + cell, value)
        return steps.cumsum(axis=0, out=steps)[step_of_day]


def has_begun(games: Ints) -> Bools:
    """Days by teams: true for everyone once anyone has played."""
    return np.broadcast_to(games.any(axis=1, keepdims=True), games.shape)


def from_scratch(rating: Floats, strength: Floats, games: Ints, parameters: Parameters) -> Ratings:
    """The `Ratings` of a method that knows only this season. `strength` is what its forecasts compare.

    Early gaps are mostly noise, so all are discounted alike while the league has played few games.
    """
    played = games.mean(axis=1, keepdims=True)
    forecast = scaled(strength * played / (played + HALF_TRUST_GAMES), parameters)
    return Ratings(rating.round(DECIMALS), games, has_begun(games), forecast)


def carried(state: State, name: str, evidence: Evidence) -> Floats:
    """Last season's array `name` for this season's teams, centred on zero, where a new team starts too."""
    last = dict(zip(state["teams"].tolist(), state[name], strict=True)) if name in state else {}
    known = [last[team] for team in evidence.teams if team in last]
    average = float(np.mean(known)) if known else 0.0
    return np.array([last.get(team, average) - average for team in evidence.teams])


def opening_night(evidence: Evidence) -> Days:
    """The date of the season's first game, if one is on the schedule."""
    return np.sort(as_days(evidence.schedule["game_date"]))[:1]
