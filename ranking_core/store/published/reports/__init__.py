"""The page's queries: one file each in this folder, reading only the schema `rankings`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from queue import Empty, LifoQueue
from time import monotonic
from typing import Any, NamedTuple

import psycopg2
from psycopg2.errors import InvalidSchemaName, UndefinedColumn, UndefinedFunction, UndefinedTable
from psycopg2.extensions import AsIs
from psycopg2.sql import SQL, Composed, Identifier, Literal

from ranking_core.errors import RankingsError
from ranking_core.store.database import Database, DatabaseUnavailableError

KEPT_SECONDS = 60
FOLDER = Path(__file__).parent
NAMES = frozenset(path.stem for path in FOLDER.glob("*.sql"))


class Report(NamedTuple):
    name: str
    sql: str
    """With its values written in, ready to paste into psql."""
    columns: list[str]
    rows: list[dict[str, Any]]


def read_report(database: Database, name: str, values: Mapping[str, Any]) -> Report:
    with database.connection.cursor() as cursor:
        ranks = AsIs(_rank_columns(values.get("methods", ())).as_string(cursor))
        statement = cursor.mogrify(_query(name), {**values, "ranks": ranks})
        cursor.execute(statement)
        columns = [column.name for column in cursor.description or ()]
        return Report(
            name, statement.decode(), columns, [dict(zip(columns, row, strict=True)) for row in cursor]
        )


class Readers:
    """Connections kept between requests, because logging in takes longer than most views.

    Each is let go after a while, so that a changed address takes effect.
    """

    def __init__(self, url: Callable[[], str]) -> None:
        self._url = url
        self._idle = LifoQueue[tuple[Database, float]]()

    @contextmanager
    def snapshot(self) -> Iterator[Database]:
        """All that is read inside belongs to one publication."""
        database, opened_at = self._begin()
        try:
            yield database
        except (psycopg2.OperationalError, psycopg2.InterfaceError) as error:
            raise DatabaseUnavailableError(f"Postgres did not answer: {error}") from error
        except UndefinedTable, UndefinedColumn, UndefinedFunction, InvalidSchemaName:
            raise RankingsError(
                "The database is new, or from an earlier release. The next run of any DAG prepares it."
            ) from None
        finally:
            with suppress(psycopg2.Error):
                database.execute("rollback")
                self._idle.put((database, opened_at))

    def _begin(self) -> tuple[Database, float]:
        begin = "begin isolation level repeatable read read only; set local statement_timeout = '20s'"
        with suppress(Empty):
            while True:
                database, opened_at = self._idle.get_nowait()
                if monotonic() > opened_at + KEPT_SECONDS:
                    database.connection.close()
                with suppress(psycopg2.Error):  # It is closed, or Postgres has restarted since.
                    database.execute(begin)
                    return database, opened_at
        database = Database(self._url())
        database.execute(begin)
        return database, monotonic()


@cache
def _query(name: str) -> str:
    return (FOLDER / f"{name}.sql").read_text(encoding="utf-8").strip()


def _rank_columns(methods: Sequence[str]) -> Composed:
    """The value `ranks`: a column for each method. No static query can have columns that vary by league."""
    column = SQL("min(rank) filter (where method = {}) as {}")
    return SQL(",\n    ").join(column.format(Literal(name), Identifier(name)) for name in methods)
