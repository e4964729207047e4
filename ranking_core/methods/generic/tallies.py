"""A season's results as arrays, and their running sums as of many days at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ranking_core.leagues import League
from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints, as_days
from ranking_core.methods.core.method import Parameters, Ratings, State, result_days
from ranking_core.methods.core.scale import scaled

DECIMALS = 10
"""Ratings are rounded to this, so that a solver's last bits never split teams whose records are the same."""
HALF_TRUST_GAMES = 10
"""After this many games a team, a rating that starts each season from nothing is half signal, half noise."""
SCALE = {"home_logit": 0.4, "points_per_logit": 7.0}
"""Untuned constants for `scaled`: the home side wins three games in five, by about three points."""
STANDARD_MARGIN = 14.0
"""The root mean square of basketball's margins, in whose points the methods' constants are."""
MARGIN_GAMES = 20
"""How many games' weight `usual_margin` has, once it is known."""
TELLING_GAMES = 4
"""A team that has not played by the time that the others have had about this many games has left."""
USUAL_DRAWS = 0.15
"""The share of draws to expect of a league that allows them, until it has played."""


@dataclass(frozen=True)
class Tallies:
    """The played games in order, one element each, and the days on which to add them up."""

    league: League
    teams: int
    is_declared: Bools
    played_last_season: Bools
    """By team, like `is_declared`."""
    days: Days
    counts_from: Days
    home: Ints
    away: Ints
    is_hosted: Bools
    margin: Floats

    @classmethod
    def of(cls, evidence: Evidence, days: Days) -> Tallies:
        games, counts_from = evidence.games, as_days(evidence.games["counts_from"])
        is_played = ~np.isnat(counts_from)
        return cls(
            league=evidence.league,
            teams=len(evidence.teams),
            is_declared=evidence.is_declared,
            played_last_season=np.array([team in evidence.last_teams for team in evidence.teams], bool),
            days=days,
            counts_from=counts_from[is_played],
            home=games["home"].to_numpy(np.int64)[is_played],
            away=games["away"].to_numpy(np.int64)[is_played],
            is_hosted=~games["is_neutral"].to_numpy(bool)[is_played],
            margin=games["home_margin"].to_numpy(float)[is_played],
        )

    @property
    def winner(self) -> Ints:
        """Only for a sport without draws."""
        return np.where(self.margin > 0, self.home, self.away)

    @property
    def home_result(self) -> Floats:
        """A draw is half a win."""
        return np.heaviside(self.margin, 0.5)

    @cached_property
    def wins(self) -> Floats:
        return self.by_team(self.home, self.home_result) + self.by_team(self.away, 1 - self.home_result)

    @cached_property
    def is_member(self) -> Bools:
        """Days by teams. One that is not declared joins with its first game, of which nobody knew before.

        Last season's stay until enough has been played to show that they are not back.
        """
        is_early = self.games.sum(axis=1, keepdims=True) < TELLING_GAMES * self.played_last_season.sum()
        is_member: Bools = self.is_declared | (self.games > 0) | (self.played_last_season & is_early)
        return is_member

    @property
    def games_per_member(self) -> Floats:
        """A column of days."""
        mean: Floats = self.games.sum(axis=1) / self.is_member.sum(axis=1).clip(1)
        return mean[:, None]

    def usual_margin(self, parameters: Parameters) -> Floats:
        """By day: the root mean square of the margins, or 0 while nothing is known of them."""
        usual = parameters["usual_margin"]
        weight = MARGIN_GAMES * (usual > 0)
        squares: Floats = self.total(self.margin**2) + weight * usual**2
        return np.sqrt(squares / np.maximum(self.total(1.0) + weight, 1.0))

    def unit(self, parameters: Parameters) -> Floats:
        """By day: a standard point, in the league's own units. Basketball needs no `usual_margin`."""
        if "usual_margin" not in parameters:
            return np.ones(len(self.days))
        usual = self.usual_margin(parameters)
        return np.where(usual > 0, usual, 1.0) / STANDARD_MARGIN

    def total(self, value: Floats | Bools | float) -> Floats:
        """By day: the sum of `value` over the games known."""
        return self._running_sum(np.zeros_like(self.home), np.asarray(value, dtype=float), 1)[:, 0]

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


def from_scratch(
    rating: Floats, strength: Floats, games: Ints, parameters: Parameters, is_member: Bools | bool = True
) -> Ratings:
    """The `Ratings` of a method that knows only this season. `strength` is what its forecasts compare.

    Early gaps are mostly noise, so all are discounted alike while the league has played few games.
    """
    is_ranked = has_begun(games) & is_member
    played = games.sum(axis=1, keepdims=True) / is_ranked.sum(axis=1, keepdims=True).clip(1)
    forecast = scaled(strength * played / (played + HALF_TRUST_GAMES), parameters)
    return Ratings(rating.round(DECIMALS), games, is_ranked, forecast)


def carried(state: State, name: str, evidence: Evidence) -> Floats:
    """Last season's array `name` for this season's teams, centred on zero, where a new team starts too."""
    last = dict(zip(state["teams"].tolist(), state[name], strict=True)) if name in state else {}
    # Where teams are not declared, nobody knows yet which of last season's will be back.
    known = [last[team] for team in (evidence.teams if evidence.league.teams else last) if team in last]
    average = float(np.mean(known)) if known else 0.0
    return np.array([last.get(team, average) - average for team in evidence.teams])


def input_days(evidence: Evidence) -> Days:
    """For a method that carries ratings over: each result, and the date of the season's first game."""
    return np.append(result_days(evidence), np.sort(as_days(evidence.schedule["game_date"]))[:1])
