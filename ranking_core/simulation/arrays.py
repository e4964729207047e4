"""The arrays that the season's modules share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranking_core.leagues.nba_formats import Format

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


class Layout(NamedTuple):
    """A format as arrays over teams."""

    conference: Ints
    division: Ints
    postseason_places: int

    @classmethod
    def of(cls, rules: Format) -> "Layout":
        groups = np.array([group for _, group in sorted(rules.groups.items())])
        conference, division = (np.unique(names, return_inverse=True)[1] for names in groups.T)
        return cls(conference, division, rules.postseason_places)


@dataclass(frozen=True)
class Results:
    """Regular seasons with the same schedule."""

    wins_over: Ints
    """Teams by opponents by seasons."""
    meetings: Ints
    """Teams by opponents."""
    point_differential: Floats
    """Teams by seasons."""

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
