"""A connection to Postgres, with the few ways in which the store talks to it."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg2
from psycopg2.extras import NamedTupleCursor, execute_values
from psycopg2.sql import Composable

from ranking_core.errors import RankingsError

Query = str | Composable
Values = Mapping[str, Any] | None


class DatabaseUnavailableError(RankingsError):
    """Postgres cannot be reached, or went away."""


class Database:
    """Each statement commits by itself, except inside `transaction`."""

    def __init__(self, url: str) -> None:
        self.url = url
        try:
            self.connection = psycopg2.connect(url, connect_timeout=10, application_name="rankings")
        except psycopg2.ProgrammingError as error:
            # The driver's message could quote the URL, password included.
            if unknown := re.search(r'query parameter: ("\w+")', str(error)):
                raise RankingsError(f"Postgres's client has no connection parameter {unknown[1]}.") from None
            raise RankingsError(
                "The database URL is not like postgresql://USER:PASSWORD@HOST/NAME."
            ) from None
        except psycopg2.OperationalError as error:
            raise DatabaseUnavailableError(f"Cannot reach Postgres: {str(error).strip()}") from None
        self.connection.autocommit = True

    def __enter__(self) -> Database:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        was_lost = self.connection.closed
        self.connection.close()
        if was_lost and isinstance(error, psycopg2.Error):
            raise DatabaseUnavailableError(
                "The connection to Postgres was lost. Run this again. "
                "If Postgres has crashed, its log says why: look first for a full disk."
            ) from error

    def execute(self, query: Query, values: Values = None) -> int:
        """Runs a statement and gives the number of rows that it touched."""
        with self.connection.cursor() as cursor:
            cursor.execute(query, values)
            return cursor.rowcount

    def insert(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        """Runs a statement that has `values %s` for all the rows."""
        with self.connection.cursor() as cursor:
            execute_values(cursor, query, rows, page_size=5000)

    def rows(self, query: Query, values: Values = None) -> list[Any]:
        """The result, as named tuples."""
        with self.connection.cursor(cursor_factory=NamedTupleCursor) as cursor:
            cursor.execute(query, values)
            return cursor.fetchall()

    def dicts(self, query: Query, values: Values = None) -> list[dict[str, Any]]:
        return [row._asdict() for row in self.rows(query, values)]

    def column(self, query: Query, values: Values = None) -> list[Any]:
        """The first column of each row."""
        return [row[0] for row in self.rows(query, values)]

    def value(self, query: Query, values: Values = None) -> Any:
        """The first column of the first row, or None without one."""
        rows = self.rows(query, values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.connection:
            yield

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Waits its turn among all processes on all machines. Postgres frees the lock if the holder dies."""
        key = {"key": zlib.crc32(name.encode())}
        self.execute("select pg_advisory_lock(%(key)s)", key)
        try:
            yield
        finally:
            if not self.connection.closed:
                self.execute("select pg_advisory_unlock(%(key)s)", key)

    def lock_transaction(self, name: str) -> None:
        """Like `lock`, until the present transaction ends."""
        self.execute("select pg_advisory_xact_lock(%(key)s)", {"key": zlib.crc32(name.encode())})
