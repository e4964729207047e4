"""The arrays that the season's modules share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranking_core.leagues.rules import Rules, SeasonFormat

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


class Layout(NamedTuple):
    """A format, with its teams' groupings as arrays of labels."""

    rules: Rules
    group: Ints
    """Places and seeds are counted within it: a conference, or the whole league."""
    conference: Ints
    division: Ints
    has_division: Bools
    postseason_places: int

    @classmethod
    def of(cls, season_format: SeasonFormat) -> Layout:
        teams = season_format.teams.values()
        return cls(
            season_format.rules,
            _labels(season_format.groups.values()),
            _labels(team.conference for team in teams),
            # Two conferences may each have a division of one name.
            _labels(f"{team.conference}\n{team.division}" for team in teams),
            np.array([bool(team.division) for team in teams]),
            season_format.postseason_places,
        )


def _labels(names: Iterable[str]) -> Ints:
    return np.unique(list(names), return_inverse=True)[1]


@dataclass(frozen=True)
class Results:
    """Regular seasons with the same schedule."""

    wins_over: Ints
    """Teams by opponents by seasons."""
    meetings: Ints
    """Teams by opponents."""
    point_differential: Floats
    """Teams by seasons."""
    points_over: Floats | None = None
    """The same by opponent, like `wins_over`. It is costly, so it is simulated only if a tie can need it."""

    @cached_property
    def wins(self) -> Ints:
        wins: Ints = self.wins_over.sum(axis=1, dtype=np.int8)
        return wins

    @cached_property
    def record(self) -> Floats:
        return win_share(self.wins, self.meetings.sum(axis=1, keepdims=True))


def win_share(wins: Ints, games: Ints) -> Floats:
    """Equal fractions give equal floats. With no games, a team is neither ahead nor behind."""
    shares = np.full(wins.shape, 0.5, np.float32)
    np.divide(wins, games, out=shares, where=games > 0, dtype=np.float32)
    return shares
