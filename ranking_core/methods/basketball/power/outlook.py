"""What a team's absences are expected to cost it on later days."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Floats, Ints
from ranking_core.methods.basketball.power.filters.margins import Strengths
from ranking_core.methods.basketball.power.players.returns import Returns, read_returns
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.core.method import Parameters

COMING_DAYS = 28
"""What "the coming weeks" means. Before the season they begin on opening night."""
RUST_SHARE, RUST_GAMES, GAMES_PER_DAY = 0.4, 30, 0.5
"""Tuned: a player who is back from missing so many games, or all of the season so far, gives back only what
this share leaves of their worth. It is in proportion for a shorter absence."""


class Outlook(NamedTuple):
    """Its methods take some `rows` of `Timeline.days`, and give an array with as many."""

    season: Season
    returns: Returns
    points: Floats
    """Days by players: what the team model makes of each player's rating."""

    @classmethod
    def of(cls, season: Season, strengths: Strengths, parameters: Parameters) -> Outlook:
        returns = read_returns(season.timeline, season.availability, season.rosters.listings, parameters)
        return cls(
            season, returns, np.matvec(np.stack(season.worth.qualities, axis=-1), strengths.hidden.lineup)
        )

    def absences(self, rows: Ints, days_ahead: Ints) -> Floats:
        """By teams: the points that they add on one later day for each row."""
        (rows, days_ahead), case = np.unique([rows, days_ahead], axis=1, return_inverse=True)
        still_out = self.returns.at(rows).still_out(days_ahead[:, None])
        return self.points_from(rows, self._chances(rows, still_out))[case]

    def coming_chances(self, rows: Ints) -> Floats:
        """By players: the share of the coming weeks' games that each will play."""
        timeline = self.season.timeline
        first = (timeline.opening_day - timeline.days[rows]).clip(0)[:, None]
        return self._chances(rows, self.returns.at(rows).mean_still_out(first, first + COMING_DAYS))

    def points_from(self, rows: Ints, chances: Floats) -> Floats:
        """By teams: what those chances of playing add to full strength, so seldom above zero."""
        squads, today = self.season.squads.at(rows), self.season.chances.today[rows]
        shares = squads.shares(chances - self._rust(rows) * (chances - today).clip(0))
        return squads.total((shares - squads.shares(self.season.chances.healthy[rows])) * self.points[rows])

    def _rust(self, rows: Ints) -> Floats:
        available = self.season.availability
        games_out = available.missed[rows] + GAMES_PER_DAY * self.returns.wait_days[rows]
        is_long = available.is_yet_to_play[rows] & (available.missed[rows] > 0)
        may_rust = available.belongs[rows] & ~self.season.rosters.listings.is_supposed[rows]
        return RUST_SHARE * np.clip(games_out / RUST_GAMES, is_long, 1) * may_rust

    def _chances(self, rows: Ints, still_out: Floats) -> Floats:
        today, usual = self.season.chances.today[rows], self.season.chances.usual[rows]
        return usual + still_out * (today - usual)
