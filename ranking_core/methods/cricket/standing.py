"""What is known of a nation before it has played."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from ranking_core.leagues import League
from ranking_core.leagues.cricket import FULL_MEMBERS
from ranking_core.leagues.evidence import Ints

ANCHOR_TEAMS = frozenset(
    {"Australia", "England", "India", "New Zealand", "Pakistan", "South Africa", "Sri Lanka", "West Indies"}
)
"""The eight oldest Test nations. Results fix only the gaps between teams, so their mean fixes the level."""
OPEN_SINCE = {"women": 2018, "men": 2019}
"""The year from which a T20 between any two members is an international. Before it, a team had to qualify."""


class Standing(IntEnum):
    FULL_MEMBER = 0
    QUALIFIER = 1
    """An associate in the years when only the best of them played internationals."""
    NEWCOMER = 2
    """An associate in the years since."""


def standings(teams: Sequence[str], league: League, year: int) -> Ints:
    """The `Standing` that each team would have if it first played in `year`."""
    associate = Standing.NEWCOMER if year >= OPEN_SINCE[league.gender] else Standing.QUALIFIER
    is_full_member = [team in FULL_MEMBERS and FULL_MEMBERS[team].year <= year for team in teams]
    return np.where(is_full_member, Standing.FULL_MEMBER, associate)
