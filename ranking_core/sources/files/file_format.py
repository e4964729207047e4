"""What a format says of itself: its columns, its reader, and the leagues that it can be of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.sources.files.tabular.dates import TooEarlyError
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table


class FileFormat(NamedTuple):
    layout: Layout
    read: Callable[[Table, League], Frames]
    suits: Callable[[League], bool]
    team_columns: tuple[str, ...]
    """With `date_column`, they tell which league a file is of."""
    date_column: str = "date"
    prepare: Callable[[Table, Sequence[League]], None] = lambda table, leagues: None
    """Before one of those leagues is chosen: derives columns, and leaves out rows that count in none."""


def has_two_scores(league: League) -> bool:
    return league.sport != "cricket"


def is_basketball(league: League) -> bool:
    return league.sport == "basketball"


def has_ids_of(issuer: str) -> Callable[[League], bool]:
    return lambda league: is_basketball(league) and bool(league.team_ids(issuer))


def first_year(league: League) -> int:
    """No date of the league is earlier."""
    return league.first_day(league.calendar.first_season).year


def read_days(table: Table, league: League, name: str = "date") -> Column:
    return table.read_dates(name, first_year(league), league.zone)


def rows_before(table: Table, league: League, name: str) -> NDArray[np.bool_]:
    """Whether each row is of a season before the league's first."""
    read = table.date_reader(name, first_year(league), league.zone)
    first_day = league.first_day(league.calendar.first_season)

    def is_early(text: str) -> bool:
        try:
            return read(text) < first_day
        except TooEarlyError:
            return True

    return table.peek(name, is_early).where(bool)


def leave_out_early_seasons(table: Table, league: League, name: str) -> None:
    if not (is_early := table.kept & rows_before(table, league, name)).any():
        return
    first_season = f"{league.season_name(league.calendar.first_season)}, the first_season of {league.name}"
    table.kept &= ~is_early
    if not table.kept.any():
        raise InputError(f"all its rows are from before {first_season}")
    row = table.row_numbers[is_early.argmax()]
    table.notes.append(f"Left out {is_early.sum():,} rows from before {first_season}, such as row {row}.")
