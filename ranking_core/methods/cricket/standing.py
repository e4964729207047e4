"""What is known of a side before it has played."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from ranking_core.leagues import League
from ranking_core.leagues.cricket.nations import FULL_MEMBERS
from ranking_core.leagues.evidence import Ints

ANCHOR_TEAMS = frozenset(
    {"Australia", "England", "India", "New Zealand", "Pakistan", "South Africa", "Sri Lanka", "West Indies"}
)
"""The eight oldest Test nations. Results fix only the gaps between teams, so their mean fixes the level."""
OPEN_SINCE = {"women": 2018, "men": 2019}
"""The year from which a T20 between any two members is an international. Before it, a team had to qualify."""
QUALIFIERS = {
    "men": {
        "Bermuda", "Canada", "Hong Kong", "Kenya", "Namibia", "Nepal", "Netherlands", "Oman",
        "Papua New Guinea", "Scotland", "United Arab Emirates", "United States of America",
    },
    "women": {"Netherlands", "Papua New Guinea", "Scotland", "Thailand", "Uganda", "United Arab Emirates"},
}  # fmt: skip
"""The associates that had played men's internationals by then, or had reached the women's global qualifier of
2018. Naming them lets an install with only recent matches tell Scotland from Serbia."""


class Standing(IntEnum):
    FULL_MEMBER = 0
    QUALIFIER = 1
    """An associate that played internationals when only the best of them did."""
    NEWCOMER = 2
    """Any other associate."""


def standings(teams: Sequence[str], league: League, year: int) -> Ints:
    """The `Standing` that each team would have if it first played in `year`. Clubs are all equals."""
    if not league.has_nations:
        return np.full(len(teams), Standing.FULL_MEMBER, dtype=np.int64)
    return np.array([_standing(team, league.gender, year) for team in teams], dtype=np.int64)


def anchor_teams(league: League, year: int) -> frozenset[str]:
    """Those whose mean fixes the level: in a league of clubs, all of that year's."""
    return ANCHOR_TEAMS if league.has_nations else frozenset(league.teams_in(year))


def _standing(team: str, gender: str, year: int) -> Standing:
    if team in FULL_MEMBERS and FULL_MEMBERS[team].year <= year:
        return Standing.FULL_MEMBER
    return (
        Standing.QUALIFIER if year < OPEN_SINCE[gender] or team in QUALIFIERS[gender] else Standing.NEWCOMER
    )
