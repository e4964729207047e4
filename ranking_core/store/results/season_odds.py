"""What the season simulation reads and publishes."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import pandas as pd

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.frames import copy_frame, read_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def read_games(database: Database, league: League, season: int) -> pd.DataFrame:
    """All of a season's games, whatever their status."""
    span = {"first": league.first_day(season), "last": league.last_day(season)}
    return read_frame(database, sql("games"), span | {"league": league.name})


def mornings_after_games(database: Database, league: League, first: date, last: date) -> list[date]:
    return database.column(sql("mornings_after_games"), {"league": league.name, "first": first, "last": last})


def read_title_odds(database: Database, league: League, as_of: date) -> pd.DataFrame:
    """The prices of the season's latest date that has any, up to `as_of`."""
    values = {"league": league.name, "first": league.first_day(league.season_of(as_of)), "as_of": as_of}
    return read_frame(database, sql("title_odds"), values)


def last_postseason_game(database: Database, league: League, as_of: date) -> date | None:
    """The date of the last one that ended before `as_of`."""
    day: date | None = database.value(sql("last_postseason_game"), {"league": league.name, "as_of": as_of})
    return day


def publish(database: Database, league: League, as_of: date, tables: Mapping[str, pd.DataFrame]) -> None:
    """Replaces all of the date's tables, all or nothing."""
    values = {"league": league.name, "as_of": as_of}
    with database.transaction():
        database.execute(sql("clear"), values)
        for name, rows in tables.items():
            if len(rows):
                copy_frame(database, f"results.{name}", rows, **values, season=league.season_of(as_of))


def read_published(database: Database, league: League, as_of: date) -> list[dict[str, Any]]:
    return database.dicts(sql("published"), {"league": league.name, "as_of": as_of})


def read_due(database: Database, league: League, last: date) -> tuple[date | None, list[date]]:
    """The last night that published odds, and the dates up to `last` whose odds are out of date."""
    rows = database.rows(sql("due"), {"league": league.name, "last": last})
    return rows[0] if rows else (None, [])


def record_odds(
    database: Database, league: League, last: date, night: date | None, error: str | None
) -> None:
    """That they are up to date through `last`, the last `night` that has them, and why `last` has none."""
    database.execute(sql("record"), {"league": league.name, "last": last, "night": night, "error": error})
