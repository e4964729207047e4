"""A lineup as the sum of its players, each weighted by their minutes."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Bools, Floats, Ints
from ranking_core.methods.basketball.power.players.availability import Chances
from ranking_core.methods.basketball.power.players.form import STARTER_MINUTES, Form
from ranking_core.methods.basketball.power.players.rosters import of_team, team_totals
from ranking_core.methods.basketball.power.timeline import Timeline

CROWDING = 0.4
"""How far team-mates absorb a missing player's minutes (1 is fully). The rest go at replacement level.
Tuned."""
FULL_SQUAD = 1.2
"""Once a squad claims this share of a game's minutes, one more player only takes from the others. Tuned."""
ACTUAL_MINUTES_SHARE = 0.4
"""The weight of a game's own minutes against the usual ones: the market knew of limits, but not of fouls.
Tuned."""


class Squads(NamedTuple):
    """Everyone who might play. The first axis is any choice of days."""

    team: Ints
    minutes: Floats
    """Expected in a game played."""
    teams: int
    team_minutes: int

    @classmethod
    def of(cls, timeline: Timeline, form: Form, team: Ints) -> Squads:
        return cls(team, form.minutes[form.latest], timeline.teams, timeline.game_rules.team_minutes)

    def at(self, rows: Ints) -> Squads:
        return self._replace(team=self.team[rows], minutes=self.minutes[rows])

    def total(self, amount: Floats) -> Floats:
        return team_totals(amount, self.team, self.teams)

    def shares(self, chance: Floats) -> Floats:
        """Each player's expected minutes, in units of `STARTER_MINUTES`."""
        claimed = chance * self.minutes
        return claimed * of_team(self._fitting(self.total(claimed)), self.team) / STARTER_MINUTES

    def losses(self, chance: Floats, points: Floats) -> Floats:
        """The points by which each player's team is better with them than without."""
        claimed, per_minute = chance * self.minutes, points / STARTER_MINUTES
        others_minutes = of_team(self.total(claimed), self.team) - claimed
        others = of_team(self.total(claimed * per_minute), self.team) - claimed * per_minute
        together = (others + self.minutes * per_minute) * self._fitting(others_minutes + self.minutes)
        return together - others * self._fitting(others_minutes)

    def _fitting(self, claimed_minutes: Floats) -> Floats:
        """What each claim is multiplied by."""
        surplus = np.maximum(claimed_minutes / (FULL_SQUAD * self.team_minutes), 1)
        return _stretch(claimed_minutes, self.team_minutes) * surplus ** (CROWDING - 1)


class Lineups(NamedTuple):
    """The last axis of each array is the qualities that were added up."""

    expected: Floats
    """Days by teams: as the team stands."""
    healthy: Floats
    """Days by teams: at full strength."""
    fielded: Floats
    """Games by sides: who played, or who was expected to where there is no box score."""
    revised: Floats
    """Days by teams: how much of the change in `healthy` so far is a new opinion of the same players."""


class Turns(NamedTuple):
    """The lines of the players' box scores."""

    player: Ints
    snapshot: Ints
    """The player's before the game."""
    game: Ints
    is_away: Bools
    share: Floats
    """The minutes to count, in units of `STARTER_MINUTES`."""
    has_box_score: Bools
    """Games by sides."""


def read_turns(timeline: Timeline, form: Form) -> Turns:
    game, before = form.game[form.appearances], form.previous[form.appearances]
    is_away, team_minutes = (
        form.team[form.appearances] == timeline.sides[game, 1],
        timeline.game_rules.team_minutes,
    )
    side, played, usual = 2 * game + is_away, form.played_minutes[form.appearances], form.minutes[before]
    actual = played * team_minutes / np.bincount(side, played)[side]
    planned = usual * _stretch(np.bincount(side, usual).astype(float), team_minutes)[side]
    minutes = ACTUAL_MINUTES_SHARE * actual + (1 - ACTUAL_MINUTES_SHARE) * planned
    has_box_score = np.bincount(side, minlength=timeline.sides.size).reshape(-1, 2) > 0
    return Turns(form.player[before], before, game, is_away, minutes / STARTER_MINUTES, has_box_score)


def add_up(
    timeline: Timeline, turns: Turns, squads: Squads, chances: Chances, qualities: list[Floats]
) -> Lineups:
    rows, side = timeline.rows(timeline.game_day), 2 * turns.game + turns.is_away
    today, healthy = squads.shares(chances.today), squads.shares(chances.healthy)

    def of(quality: Floats) -> Lineups:
        expected = squads.total(today * quality)
        fielded = np.bincount(
            side, quality[rows[turns.game], turns.player] * turns.share, timeline.sides.size
        )
        return Lineups(
            expected,
            squads.total(healthy * quality),
            np.where(turns.has_box_score, fielded.reshape(-1, 2), expected[rows[:, None], timeline.sides]),
            squads.total(healthy * np.diff(quality, axis=0, prepend=quality[:1])).cumsum(axis=0),
        )

    return Lineups._make(np.stack(parts, axis=-1) for parts in zip(*map(of, qualities), strict=True))


def _stretch(claimed_minutes: Floats, team_minutes: int) -> Floats:
    return (team_minutes / np.maximum(claimed_minutes, team_minutes / 2)) ** CROWDING
