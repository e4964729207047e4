"""What was known before games: closing lines, futures, absences and outside forecasts."""

from typing import get_args

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import Absence, AbsenceStatus, Future, Line, OutsideForecast
from ranking_core.sources.files.file_format import FileFormat, first_year, has_two_scores, is_basketball
from ranking_core.sources.files.games import GAME_COLUMNS, TEAM_COLUMNS, read_game, read_teams
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.header import Layout
from ranking_core.sources.files.tabular.table import Table

# Near even, a spread and a moneyline often favour different sides.
CLEAR_SPREAD = 3
MOST_CONTRARY = 0.2


def read_closing_lines(table: Table, league: League) -> Frames:
    frames = table.frame(
        Line,
        **read_game(table, league),
        is_closing=True,
        home_spread=table.read("home_spread", cells.spread, required=False),
        total=table.read("total", cells.number, required=False),
        home_moneyline=table.read_odds("home_moneyline"),
        away_moneyline=table.read_odds("away_moneyline"),
    )
    _check_sign_of_spreads(frames[Line])
    return frames


def _check_sign_of_spreads(lines: pd.DataFrame) -> None:
    """Some data sets give the home team's expected margin, or the spread without a sign."""
    lean = (lines["away_moneyline"] - lines["home_moneyline"]).astype(float) * lines["home_spread"]
    is_contrary = lean[lines["home_spread"].abs() >= CLEAR_SPREAD].dropna() > 0
    if is_contrary.sum() >= 3 and is_contrary.mean() > MOST_CONTRARY:
        row = lines["file_row"][is_contrary.index[is_contrary]].min()
        raise InputError(
            f"row {row}, column home_spread: in {is_contrary.sum():,} rows "
            "it favours the team that the moneylines do not; below zero means that home is favoured"
        )


def read_futures(table: Table, league: League) -> Frames:
    return table.frame(
        Future,
        **_read_date_and_team(table, league),
        title_odds=table.read_odds("title_odds"),
        win_total=table.read("win_total", cells.number, required=False),
    )


def read_absences(table: Table, league: League) -> Frames:
    return table.frame(
        Absence,
        **_read_date_and_team(table, league),
        player_name=table.read("player"),
        status=table.read("status", cells.one_of({status: status for status in get_args(AbsenceStatus)})),
        outside_id=None,
    )


def _read_date_and_team(table: Table, league: League) -> dict[str, Column]:
    day = table.read_dates("date", first_year(league))
    return {"date": day, "team": read_teams(table, league, day, "team")[0]}


def read_forecasts(table: Table, league: League) -> Frames:
    forecaster = table.read("forecaster", lambda name: name.lower().rstrip("."))
    return table.frame(
        OutsideForecast,
        **read_game(table, league, forecaster),
        forecaster=forecaster,
        home_win_probability=table.read("home_win_probability", cells.probability),
    )


CLOSING_LINES = FileFormat(
    Layout("closing lines", (*GAME_COLUMNS, "home_spread", "total", "home_moneyline", "away_moneyline")),
    read_closing_lines,
    has_two_scores,
    TEAM_COLUMNS,
)
FUTURES = FileFormat(
    Layout("futures", ("date", "team", "title_odds", "win_total")), read_futures, is_basketball, ("team",)
)
ABSENCES = FileFormat(
    Layout("absences", ("date", "team", "player", "status")), read_absences, is_basketball, ("team",)
)
FORECASTS = FileFormat(
    Layout("outside forecasts", (*GAME_COLUMNS, "forecaster", "home_win_probability")),
    read_forecasts,
    has_two_scores,
    TEAM_COLUMNS,
)
