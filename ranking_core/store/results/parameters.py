"""Fitted parameters: those that ship with the package, and those refitted here."""

from collections.abc import Mapping
from datetime import date, timedelta

import pandas as pd

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.frames import copy_frame
from ranking_core.store.queries import queries_of
from ranking_core.store.results.changes import mark_changed

sql = queries_of(__file__)

Fits = dict[date, dict[str, float]]
"""Each fit under the date that it was fitted through, oldest first."""


def read_fits(database: Database, league: League, method: str) -> Fits:
    rows = database.rows(sql("fits"), {"league": league.name, "method": method})
    return {row.fitted_through: {name: float(value) for name, value in row.fit.items()} for row in rows}


def save_fit(
    database: Database, league: League, method: str, fitted_through: date, parameters: Mapping[str, float]
) -> None:
    """Stores a refit, and marks the results that it now serves as out of date."""
    fit = {"league": league.name, "method": method, "fitted_through": fitted_through}
    with database.transaction():
        database.execute(sql("delete_fit"), fit)
        values = pd.DataFrame({"name": list(parameters), "value": list(parameters.values())})
        copy_frame(database, "results.parameters", values, **fit, source="refit")
        mark_changed(database, league, fitted_through + timedelta(days=1))


def sync_shipped_fits(database: Database, league: League, shipped: pd.DataFrame) -> None:
    """Makes the stored copy equal `shipped`: `method`, `fitted_through`, `name`, `value`. Refits stay."""
    values = {"league": league.name}
    with database.transaction():
        database.execute(sql("create_shipped"))
        copy_frame(database, "shipped", shipped, league=league.name, source="shipped")
        if earliest := database.value(sql("first_difference"), values):
            database.execute(sql("replace_shipped"), values)
            mark_changed(database, league, earliest + timedelta(days=1))
