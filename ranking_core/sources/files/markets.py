"""What was known of a team on a date: its futures, and its absent players."""

from typing import get_args

import numpy as np

from ranking_core.leagues import League
from ranking_core.leagues.records import Absence, AbsenceStatus, Future
from ranking_core.sources.files.file_format import FileFormat, is_basketball, read_days
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import read_teams

STATUSES = {status: status for status in get_args(AbsenceStatus)} | {
    "out for season": "out",
    "dtd": "day_to_day",
}
NOT_FILED = ("notsubmitted", "notyetsubmitted")


def read_futures(table: Table, league: League) -> Frames:
    return table.frame(
        Future,
        **_read_date_and_team(table, league),
        title_odds=table.read_odds("title_odds")[0],
        win_total=table.read("win_total", cells.number, required=False),
    )


def read_absences(table: Table, league: League) -> Frames:
    fields = _read_date_and_team(table, league)
    table.leave_out(table.texts("status"), lambda text: cells.letters(text) in NOT_FILED)
    player, status = table.read("player"), table.read("status", cells.one_of(STATUSES))
    if "available" in table.distinct(status):
        _keep_last_rows(table, *fields.values(), player)
    return table.frame(Absence, **fields, player_name=player, status=status, outside_id=None)


def _keep_last_rows(table: Table, *key: Column) -> None:
    """A log of injury reports lists a player again as his status changes during the day."""
    rows = np.flatnonzero(table.kept)
    last_rows = dict(zip(zip(*(column.at(rows) for column in key), strict=True), rows.tolist(), strict=True))
    table.kept[:] = False
    table.kept[list(last_rows.values())] = True


def _read_date_and_team(table: Table, league: League) -> dict[str, Column]:
    day = read_days(table, league)
    return {"date": day, "team": read_teams(table, league, day, "team")[0]}


FUTURES = FileFormat(
    Layout("futures", ("date", "team"), any_of=("title_odds", "win_total")),
    read_futures,
    is_basketball,
    ("team",),
)
ABSENCES = FileFormat(
    Layout(
        "absences",
        ("date", "team", "player", "status"),
        remark="Absences need a row for each day that a player is listed, with the status out, doubtful, "
        "questionable or day_to_day; a log of who left and who came back does not say that",
    ),
    read_absences,
    is_basketball,
    ("team",),
)
