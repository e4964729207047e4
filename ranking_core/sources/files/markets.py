"""What was known before NBA games: closing lines, futures, absences and outside forecasts."""

from typing import get_args

from ranking_core.leagues.records import Absence, AbsenceStatus, Future, Line, OutsideForecast
from ranking_core.sources.files import cells
from ranking_core.sources.files.frames import Frames
from ranking_core.sources.files.games import FIRST_YEAR, GAME_COLUMNS, read_game
from ranking_core.sources.files.table import Format, Table


def read_closing_lines(table: Table) -> Frames:
    return table.frame(
        Line,
        **read_game(table),
        is_closing=True,
        home_spread=table.read("home_spread", cells.spread, required=False),
        total=table.read("total", cells.number, required=False),
        home_moneyline=table.read_odds("home_moneyline"),
        away_moneyline=table.read_odds("away_moneyline"),
    )


def read_futures(table: Table) -> Frames:
    return table.frame(
        Future,
        date=table.read_dates("date", FIRST_YEAR),
        team=table.read("team", cells.nba_team),
        title_odds=table.read_odds("title_odds"),
        win_total=table.read("win_total", cells.number, required=False),
    )


def read_absences(table: Table) -> Frames:
    return table.frame(
        Absence,
        date=table.read_dates("date", FIRST_YEAR),
        team=table.read("team", cells.nba_team),
        player_name=table.read("player"),
        status=table.read("status", cells.one_of({status: status for status in get_args(AbsenceStatus)})),
        outside_id=None,
    )


def read_forecasts(table: Table) -> Frames:
    return table.frame(
        OutsideForecast,
        **read_game(table),
        forecaster=table.read("forecaster", lambda name: name.lower().rstrip(".")),
        home_win_probability=table.read("home_win_probability", cells.probability),
    )


CLOSING_LINES = Format(
    "closing lines",
    (*GAME_COLUMNS, "home_spread", "total", "home_moneyline", "away_moneyline"),
    read_closing_lines,
)
FUTURES = Format("futures", ("date", "team", "title_odds", "win_total"), read_futures)
ABSENCES = Format("absences", ("date", "team", "player", "status"), read_absences)
FORECASTS = Format("outside forecasts", (*GAME_COLUMNS, "forecaster", "home_win_probability"), read_forecasts)
