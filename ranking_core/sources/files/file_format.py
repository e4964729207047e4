"""What a format says of itself: its columns, its reader, and the leagues that it can be of."""

from collections.abc import Callable
from typing import NamedTuple

from ranking_core.leagues import League
from ranking_core.sources.files.tabular.frames import Frames
from ranking_core.sources.files.tabular.header import Layout
from ranking_core.sources.files.tabular.table import Table


class FileFormat(NamedTuple):
    layout: Layout
    read: Callable[[Table, League], Frames]
    suits: Callable[[League], bool]
    team_columns: tuple[str, ...]
    """With `date_column`, they tell which league a file is of."""
    date_column: str = "date"
    issuer: str | None = None
    """Whose ids the `team_columns` hold, if not names."""


def has_two_scores(league: League) -> bool:
    return league.sport != "cricket"


def is_basketball(league: League) -> bool:
    return league.sport == "basketball"


def has_ids_of(issuer: str) -> Callable[[League], bool]:
    return lambda league: is_basketball(league) and bool(league.team_ids(issuer))


def first_year(league: League) -> int:
    """No date of the league is earlier."""
    return league.first_day(league.calendar.first_season).year
