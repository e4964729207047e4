"""Forecasts as of a morning before a game's line opened, which alone may be bet at that line."""

import pandas as pd

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.frames import copy_frame
from ranking_core.store.queries import queries_of
from ranking_core.store.results import scorecard

sql = queries_of(__file__)

COLUMNS = ["game_id", "game_date", "as_of", "home_team", "home_win_probability", "home_margin", "total"]


def has_imported_openings(database: Database, league: League) -> bool:
    return bool(database.value(sql("has_imported_openings"), {"league": league.name}))


def wanted(database: Database, league: League, method: str) -> pd.DataFrame:
    """The `game_id` and `as_of` of each that is missing. Drops any that is of another morning."""
    database.execute(scorecard.sql("prefer_hash_joins"))
    rows = database.rows(sql("wanted"), {"league": league.name, "method": method, "zone": league.time_zone})
    return pd.DataFrame(rows, columns=["game_id", "game_date", "as_of"])


def add(database: Database, league: League, method: str, forecasts: pd.DataFrame) -> None:
    copy_frame(
        database, "results.early_predictions", forecasts.filter(COLUMNS), league=league.name, method=method
    )
