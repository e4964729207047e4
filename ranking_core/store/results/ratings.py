"""Writes ratings, forecasts and what goes with them. Publishing calls these inside one transaction."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.frames import copy_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

State = Mapping[str, NDArray[Any]]


def clear_results(
    database: Database, league: League, methods: Sequence[str], first: date, last: date
) -> None:
    """Makes room for results as of `first` to `last`. A later game keeps a forecast made after `last`."""
    values = {"league": league.name, "methods": list(methods), "first": first, "last": last}
    database.execute(sql("clear"), values)


def last_rated_days(database: Database, league: League) -> dict[str, date]:
    """By method."""
    return {row.method: row.as_of for row in database.rows(sql("last_rated_days"), {"league": league.name})}


def forecast_after(database: Database, league: League, method: str, day: date, through: date) -> list[str]:
    """The games after `day` that still have a forecast."""
    values = {"league": league.name, "method": method, "day": day, "through": through}
    return database.column(sql("forecast_after"), values)


def add_results(
    database: Database, league: League, method: str, ratings: pd.DataFrame, predictions: pd.DataFrame
) -> None:
    for table, frame in (("results.ratings", ratings), ("results.predictions", predictions)):
        if not frame.empty:
            copy_frame(database, table, frame, league=league.name, method=method)


def add_players(database: Database, league: League, players: pd.DataFrame) -> None:
    copy_frame(database, "results.player_ratings", players, league=league.name)


def add_live_predictions(database: Database, league: League, today: date, now: datetime) -> int:
    """Adds to the track record each of today's forecasts that has changed and whose game has not begun."""
    earliest_start = time(12) if league.sport == "basketball" else time.min
    values = {"today": today, "now": now, "zone": league.time_zone, "earliest_start": earliest_start}
    return database.execute(sql("add_live_predictions"), values | {"league": league.name})


def save_state(database: Database, league: League, method: str, season: int, state: State) -> None:
    packed = BytesIO()
    np.savez(packed, allow_pickle=False, **state)
    values = {"league": league.name, "method": method, "season": season, "state": packed.getvalue()}
    database.execute(sql("save_state"), values)


def newest_state(database: Database, league: League, method: str, season: int) -> tuple[int, State] | None:
    """The state at the start of `season`, or else of the latest season before it that has one."""
    rows = database.rows(sql("newest_state"), {"league": league.name, "method": method, "season": season})
    return (rows[0].season, dict(np.load(BytesIO(rows[0].state)))) if rows else None


def record_publication(database: Database, league: League, changed_from: date, as_of: date) -> None:
    """The season odds from `changed_from` on are then out of date."""
    database.execute(
        sql("record_publication"), {"league": league.name, "first": changed_from, "as_of": as_of}
    )


def swap_settings(database: Database, league: League, digest: str) -> bool:
    """Records the settings that the league is rated with, and says whether it was rated with others."""
    return bool(database.value(sql("swap_settings"), {"league": league.name, "digest": digest}))


def forget_before(database: Database, league: League, season: int) -> None:
    database.execute(
        sql("forget_before"), {"league": league.name, "season": season, "day": league.first_day(season)}
    )


def record_refusal(database: Database, league: League, error: str) -> None:
    database.execute(sql("record_refusal"), {"league": league.name, "error": error})
