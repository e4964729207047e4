"""How strong each team is expected to be on a later day, as absences end and form passes."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Floats, Ints
from ranking_core.methods.basketball.power.filters.margins import Strengths
from ranking_core.methods.basketball.power.players.returns import Returns, read_returns
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.core.method import Fixtures, Parameters

COMING_DAYS = 28
"""What "the coming weeks" means. Before the season they begin on opening night."""


class Outlook(NamedTuple):
    """Its methods take `rows` of `Timeline.days`, and give an array of those by teams."""

    season: Season
    strengths: Strengths
    returns: Returns
    points: Floats
    """Days by players: what the team model makes of each player's rating."""
    form_kept_share: float

    @classmethod
    def of(cls, season: Season, strengths: Strengths, parameters: Parameters) -> Outlook:
        returns = read_returns(season.timeline, season.availability, season.rosters.listings, parameters)
        points = np.matvec(np.stack(season.worth.qualities, axis=-1), strengths.hidden.lineup)
        return cls(season, strengths, returns, points, parameters["form_kept_share"])

    @property
    def coming_form_share(self) -> float:
        return float(np.mean(self.form_kept_share ** np.arange(COMING_DAYS)))

    def full_strength(self, rows: Ints, days_ahead: Ints) -> Floats:
        kept = self.form_kept_share ** days_ahead[:, None]
        return self.strengths.settled[rows] + kept * self.strengths.hidden.form[rows]

    def absences(self, rows: Ints, days_ahead: Ints) -> Floats:
        return self.cost(rows, self._chances(rows, self.returns.at(rows).still_out(days_ahead[:, None])))

    def gaps(self, fixtures: Fixtures, days_ahead: Ints) -> tuple[Floats, Floats]:
        """By fixture: the home side's lead in full strength, and in absences."""
        (rows, ahead), case = np.unique([fixtures.day, days_ahead], axis=1, return_inverse=True)
        full_strength, absences = self.full_strength(rows, ahead), self.absences(rows, ahead)
        home, away = (case, fixtures.home), (case, fixtures.away)
        return full_strength[home] - full_strength[away], absences[home] - absences[away]

    def coming_full_strength(self, rows: Ints) -> Floats:
        return self.strengths.settled[rows] + self.coming_form_share * self.strengths.hidden.form[rows]

    def coming_chances(self, rows: Ints) -> Floats:
        """Rows by players: the share of the coming weeks' games that each will play."""
        timeline = self.season.timeline
        first = (timeline.opening_day - timeline.days[rows]).clip(0)[:, None]
        return self._chances(rows, self.returns.at(rows).mean_still_out(first, first + COMING_DAYS))

    def cost(self, rows: Ints, chances: Floats) -> Floats:
        """The points that a team gains by those chances of playing, against its full strength."""
        squads = self.season.squads.at(rows)
        lost = squads.shares(chances) - squads.shares(self.season.chances.healthy[rows])
        return squads.total(lost * self.points[rows])

    def _chances(self, rows: Ints, still_out: Floats) -> Floats:
        today, usual = self.season.chances.today[rows], self.season.chances.usual[rows]
        return usual + still_out * (today - usual)
