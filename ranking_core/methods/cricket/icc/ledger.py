"""Each team's points and matches, year by year.

The ICC publishes no rule for a team's first rating, and its formula fixes no level. Both are chosen here so
that the tables read like the published ones.
"""

from dataclasses import dataclass, field
from operator import mul
from statistics import fmean

import numpy as np

from ranking_core.leagues.evidence import Evidence
from ranking_core.methods.core.method import State
from ranking_core.methods.cricket.icc.rules import WIDEST_GAP, YEAR_WEIGHTS, Entry, level, points_earned
from ranking_core.methods.cricket.standing import Standing, anchor_teams, standings

SHORTFALLS = {Standing.FULL_MEMBER: 50, Standing.QUALIFIER: 90, Standing.NEWCOMER: 230}
"""How far below the level a team is expected to be before it has played, unless it is an anchor."""


@dataclass
class Account:
    """`points` and `matches` have an element for each of `YEAR_WEIGHTS`."""

    series_rating: float
    """The rating at the start of the team's latest series, on which that series' points are based."""
    points: list[float] = field(default_factory=lambda: [0.0] * len(YEAR_WEIGHTS))
    matches: list[float] = field(default_factory=lambda: [0.0] * len(YEAR_WEIGHTS))

    @property
    def rating(self) -> float:
        points: float = sum(map(mul, self.points, YEAR_WEIGHTS, strict=True))
        matches: float = sum(map(mul, self.matches, YEAR_WEIGHTS, strict=True))
        return max(points / matches, 0.0)


class Ledger:
    """The books as they stand after the update of `year`. A team with no match that counts has no account."""

    def __init__(self, evidence: Evidence, year: int, state: State) -> None:
        self._league, self._teams = evidence.league, evidence.teams
        self._anchors = anchor_teams(evidence.league, evidence.season)
        self._standings = standings(evidence.teams, evidence.league, evidence.season).tolist()
        self._level = level(self._league, year)
        columns = (state[name].tolist() for name in ("teams", "series_rating", "points", "matches") if state)
        stored = {name: Account(*values) for name, *values in zip(*columns, strict=True)}
        self._accounts = {team: stored[name] for team, name in enumerate(self._teams) if name in stored}
        self.ratings = self._all_ratings()

    def book(self, entry: Entry) -> None:
        home, away, score, matches, opens_series = entry
        for team, opponent in ((home, away), (away, home)):
            if team not in self._accounts:
                self._accounts[team] = Account(self._first_rating(team, opponent))
            elif opens_series:
                self._accounts[team].series_rating = self.ratings[team]
        for team, opponent, own_score in ((home, away, score), (away, home, matches - score)):
            own, other = self._accounts[team], self._accounts[opponent]
            own.points[-1] += points_earned(own.series_rating, other.series_rating, own_score, matches)
            own.matches[-1] += matches
            self.ratings[team] = own.rating

    def start_year(self, year: int) -> None:
        """Drops the oldest year, and moves the table so that the anchor teams' mean is the published one.

        Newcomers stay where they are: the ICC lifted its T20I table in 2019 to make room for them underneath.
        """
        self._level = level(self._league, year)
        self._accounts = {
            team: Account(account.series_rating, [*account.points[1:], 0.0], [*account.matches[1:], 0.0])
            for team, account in self._accounts.items()
            if any(account.matches[1:])
        }
        anchors = [own.rating for team, own in self._accounts.items() if self._teams[team] in self._anchors]
        shift = self._level - fmean(anchors) if anchors else 0.0
        for team, own in self._accounts.items():
            if self._standings[team] != Standing.NEWCOMER:
                own.points = np.add(own.points, np.multiply(own.matches, shift)).tolist()
        self.ratings = self._all_ratings()

    def state(self) -> State:
        accounts = self._accounts.values()
        return {
            "teams": np.array([self._teams[team] for team in self._accounts], dtype=str),
            "series_rating": np.array([account.series_rating for account in accounts]),
            "points": np.array([account.points for account in accounts]),
            "matches": np.array([account.matches for account in accounts]),
        }

    def _all_ratings(self) -> list[float]:
        return [
            self._accounts[team].rating if team in self._accounts else self._expected(team)
            for team in range(len(self._teams))
        ]

    def _expected(self, team: int) -> float:
        shortfall = 0 if self._teams[team] in self._anchors else SHORTFALLS[self._standings[team]]
        return max(self._level - shortfall, 0.0)

    def _first_rating(self, team: int, opponent: int) -> float:
        """Teams mostly meet their like, so it is halfway from what was expected to 40 below the opponent."""
        if self._teams[team] in self._anchors:
            return self._level
        return (self._expected(team) + max(self.ratings[opponent] - WIDEST_GAP, 0.0)) / 2
