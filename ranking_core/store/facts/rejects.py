"""Sets aside the rows that a table would refuse, so that the rest can load.

The rules are the table's own constraints, read from the catalogue: each is written once, in its migration.
"""

from collections.abc import Iterable

import pandas as pd
from psycopg2.extras import execute_values
from psycopg2.sql import SQL, Literal

from ranking_core.leagues.records import Reject
from ranking_core.store.database import Database
from ranking_core.store.facts.tables import Table

LARGEST_NUMBER = 10**8
LONGEST_CONTENT = 2000

_FAULTS = """
    select attname || ' is missing' as reason, format('%%I is null', attname) as condition
    from pg_attribute
    where attrelid = %(table)s::regclass and attnum > 0 and attnotnull
    union all
    select 'failed the check that ' || replace(conname, '_', ' '), 'not ' || pg_get_expr(conbin, conrelid)
    from pg_constraint
    where conrelid = %(table)s::regclass and contype = 'c'
    union all
    select
        case a.attname
            when 'game_id' then 'its game is not loaded (for the NBA, import the team box scores first)'
            else a.attname || ' is unknown'
        end,
        format(
            'not exists (select from %%s as r where r.%%I = staged.%%I)',
            c.confrelid::regclass, r.attname, a.attname
        )
    from pg_constraint as c
    inner join pg_attribute as a on (a.attrelid, a.attnum) = (c.conrelid, c.conkey[1])
    inner join pg_attribute as r on (r.attrelid, r.attnum) = (c.confrelid, c.confkey[1])
    where c.conrelid = %(table)s::regclass and c.contype = 'f'
"""


def sift_frame(frame: pd.DataFrame, table: Table) -> tuple[pd.DataFrame, list[Reject]]:
    """Drops repeated rows, and takes out those that COPY or an upsert would stop at."""
    is_huge = (frame.select_dtypes("number").abs() > LARGEST_NUMBER).any(axis="columns")
    rejects = _rejects_of(frame[is_huge], "a number is far too large")
    frame = frame[~is_huge]
    if frame.duplicated(list(table.key)).any():
        frame = frame.drop_duplicates([column for column in frame if column != "file_row"])
        is_superseded = frame.duplicated(list(table.key), keep="last")
        rejects += _rejects_of(frame[is_superseded], "a later row tells of the same thing, and differs")
        frame = frame[~is_superseded]
    return frame, rejects


def sift_staged(database: Database, table: Table) -> list[Reject]:
    """Deletes from the temporary table `staged` each row that breaks a constraint of `table`."""
    faults = database.rows(_FAULTS, {"table": f"facts.{table.name}"})
    reason = SQL("case {} end").format(
        SQL(" ").join(SQL("when {} then {}").format(SQL(f.condition), Literal(f.reason)) for f in faults)
    )
    rows = database.rows(
        SQL("""
            delete from staged where {reason} is not null
            returning
                file_row, {reason} as reason, (to_jsonb(staged) - 'file_row' - 'source')::text as content
        """).format(reason=reason)
    )
    return [Reject(_placed(row.reason, row.file_row), row.content) for row in rows]


def save_rejects(database: Database, source: str, rejects: Iterable[Reject]) -> None:
    with database.connection.cursor() as cursor:
        execute_values(
            cursor,
            "insert into ingest.rejects (source, reason, content) values %s on conflict do nothing",
            [(source, *(text[:LONGEST_CONTENT].replace("\0", "") for text in reject)) for reject in rejects],
        )


def _rejects_of(rows: pd.DataFrame, reason: str) -> list[Reject]:
    return [
        Reject(
            _placed(reason, row.get("file_row")),
            row.drop("file_row", errors="ignore").to_json(date_format="iso"),
        )
        for _, row in rows.iterrows()
    ]


def _placed(reason: str, file_row: int | None) -> str:
    return reason if file_row is None else f"row {file_row}: {reason}"
