"""Injury reports: who is listed on a date, why, and until when."""

from datetime import UTC, date, datetime
from typing import get_args

import numpy as np
import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import Absence, AbsenceStatus
from ranking_core.sources.basketball.absence_reasons import reason_of
from ranking_core.sources.files.file_format import FileFormat, first_year, is_basketball
from ranking_core.sources.files.tabular import cells, dates
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import read_date_and_team

FOR_THE_SEASON = ("out for season", "out for the season", "season", "rest of season", "season-ending", "ofs")
STATUSES = {status: status for status in get_args(AbsenceStatus)} | {
    **dict.fromkeys(FOR_THE_SEASON, "out"),
    "dtd": "day_to_day",
}
NOT_FILED = ("notsubmitted", "notyetsubmitted")
NO_RETURN_DATE = ("", "tbd", "tba", "unknown", "indefinite", "indefinitely")


def read_absences(table: Table, league: League) -> Frames:
    fields = read_date_and_team(table, league)
    if table.has("reported_at"):
        _keep_latest_reports(table, _read_moments(table, league), *fields.values())
    table.leave_out(table.texts("status"), lambda text: cells.letters(text) in NOT_FILED)
    player, status = table.read("player"), table.read("status", cells.one_of(STATUSES))
    return_date = _read_return_dates(table, league, fields["date"])
    is_out_for_season = table.combine(
        "is_out_for_season",
        lambda is_marked, *texts: bool(is_marked) or any(map(_is_for_the_season, texts)),
        table.read("is_out_for_season", cells.flag, required=False),
        table.texts("status"),
        table.texts("return_date"),
    )
    if table.distinct(status).keys() & {"probable", "available"}:
        _keep_last_rows(table, *fields.values(), player)
    return table.frame(
        Absence,
        **fields,
        player_name=player,
        status=status,
        reason=table.texts("reason").map(reason_of),
        return_date=return_date,
        is_out_for_season=is_out_for_season,
    )


def _is_for_the_season(text: str) -> bool:
    return cells.letters(text) in map(cells.letters, FOR_THE_SEASON)


def _read_return_dates(table: Table, league: League, day: Column) -> Column:
    if not table.has("return_date"):
        return table.peek("return_date")
    read_date = table.date_reader("return_date", first_year(league), league.zone)

    def read(text: str) -> date | None:
        return None if _is_for_the_season(text) or cells.letters(text) in NO_RETURN_DATE else read_date(text)

    def checked(back: date | None, listed: date) -> date | None:
        if back and back < listed:
            raise InputError(f"the return on {back} is before the row's date, {listed}")
        return back

    return table.combine("return_date", checked, table.read("return_date", read, required=False), day)


def _read_moments(table: Table, league: League) -> Column:
    """In seconds, for putting reports in order."""
    read_date = table.date_reader("reported_at", first_year(league), league.zone)

    def read(text: str) -> float:
        day = date.min if dates.is_bare_time(text) else read_date(text)
        return datetime.combine(day, dates.time_of_day(text, league.zone), UTC).timestamp()

    return table.read("reported_at", read, required=False)


def _keep_latest_reports(table: Table, moment: Column, day: Column, team: Column) -> None:
    """A team's latest report for a date replaces its earlier ones. A row without a time is of no report."""
    moments = pd.Series(np.where(table.kept, moment.numbers(), np.nan))
    latest = moments.groupby([day.compact().codes, team.compact().codes]).transform("max")
    if (is_replaced := (moments < latest).to_numpy()).any():
        table.kept &= ~is_replaced
        table.notes.append(
            f"Left out {is_replaced.sum():,} rows of reports that a later one for the team and date replaces."
        )


def _keep_last_rows(table: Table, *key: Column) -> None:
    """A log of injury reports lists a player again as the status changes during the day."""
    rows = np.flatnonzero(table.kept)
    last_rows = dict(zip(zip(*(column.at(rows) for column in key), strict=True), rows.tolist(), strict=True))
    table.kept[:] = False
    table.kept[list(last_rows.values())] = True


ABSENCES = FileFormat(
    Layout(
        "absences",
        ("date", "team", "player", "status"),
        optional=("league", "reason", "return_date", "is_out_for_season", "reported_at"),
        remark="Absences need a row for each day that a player is listed, with the status out, doubtful, "
        "questionable, day_to_day or probable; a log of who left and who came back does not say that",
    ),
    read_absences,
    is_basketball,
    ("team",),
)
