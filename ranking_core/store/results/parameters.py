"""Fitted parameters: those that ship with the package, and those refitted here."""

from collections.abc import Mapping
from datetime import date, timedelta

import pandas as pd

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.frames import copy_frame
from ranking_core.store.results.changes import mark_changed

Fits = dict[date, dict[str, float]]
"""Each fit under the date that it was fitted through, oldest first."""


def read_fits(database: Database, league: League, method: str) -> Fits:
    rows = database.rows(
        """
        select fitted_through, jsonb_object_agg(name, value) as fit
        from results.parameters
        where league = %(league)s and method = %(method)s
        group by fitted_through
        order by fitted_through
        """,
        {"league": league.name, "method": method},
    )
    return {row.fitted_through: {name: float(value) for name, value in row.fit.items()} for row in rows}


def save_fit(
    database: Database, league: League, method: str, fitted_through: date, parameters: Mapping[str, float]
) -> None:
    """Stores a refit, and marks the results that it now serves as out of date."""
    fit = {"league": league.name, "method": method, "fitted_through": fitted_through}
    with database.transaction():
        database.execute(
            """
            delete from results.parameters
            where (league, method, fitted_through) = (%(league)s, %(method)s, %(fitted_through)s)
            """,
            fit,
        )
        values = pd.DataFrame({"name": list(parameters), "value": list(parameters.values())})
        copy_frame(database, "results.parameters", values, **fit, source="refit")
        mark_changed(database, (league.name,), fitted_through + timedelta(days=1))


def sync_shipped_fits(database: Database, league: League, shipped: pd.DataFrame) -> None:
    """Makes the stored copy equal `shipped`: `method`, `fitted_through`, `name`, `value`. Refits stay."""
    values = {"league": league.name}
    with database.transaction():
        database.lock_transaction(f"parameters {league.name}")
        database.execute("create temp table shipped (like results.parameters) on commit drop")
        copy_frame(database, "shipped", shipped, league=league.name, source="shipped")
        earliest = database.value(
            """
            delete from shipped where (method, fitted_through) in (
                select method, fitted_through from results.parameters
                where league = %(league)s and source = 'refit'
            );
            with stored as (select * from results.parameters where league = %(league)s and source = 'shipped')
            select min(fitted_through) from (
                (table stored except table shipped) union all (table shipped except table stored)
            ) as differences
            """,
            values,
        )
        if earliest:
            database.execute(
                """
                delete from results.parameters where league = %(league)s and source = 'shipped';
                insert into results.parameters table shipped
                """,
                values,
            )
            mark_changed(database, (league.name,), earliest + timedelta(days=1))
