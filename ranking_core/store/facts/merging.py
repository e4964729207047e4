"""Moves the rows of the temporary table `staged` into their own table, where the best claim wins.

A settled row beats one that is not, then the preferred source wins, and then the newer row. Each step is
one statement, written for any table: `{table}`, `{key}` and the like are filled in by `statement`.
"""

from collections.abc import Sequence

from psycopg2.sql import SQL, Composable, Identifier

from ranking_core.store.database import Database, Values
from ranking_core.store.facts.tables import Table
from ranking_core.store.frames import names
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def merge_staged(
    database: Database, table: Table, columns: Sequence[str], source: str, preference: Sequence[str]
) -> int:
    """Gives the number of rows that are new, changed or removed. `columns` are those beside the key."""
    # Only stored rows within the span of the staged keys are read, so a load does not slow with history.
    [span] = database.rows(statement(table, "span"))
    values = span._asdict() | {"source": source, "preference": list(preference)}
    if not database.value(statement(table, "has_stored_rows"), values):
        return apply_change(database, table, statement(table, "insert", columns=names(*columns)))

    database.execute(statement(table, "analyze"))
    for unit in filter(None, (table.key, table.group)):
        same = {"staged_unit": names(*unit, of="staged"), "stored_unit": names(*unit, of="stored")}
        database.execute(statement(table, "mark_outranked", **same), values)
    if table.compared:
        compared = {"relation": table.name, "compared": list(table.compared)}
        row_key = names(*(name for name in table.key if name != "league"), of="staged")
        database.execute(statement(table, "record_disagreements", row_key=row_key), values | compared)

    changes = [_fill_blanks(table, column) for column in table.fills if column in columns]
    changes += [statement(table, "remove_replaced")] if table.group else []
    changes += [_upsert(table, columns)]
    return sum(apply_change(database, table, change, values) for change in changes)


def apply_change(database: Database, table: Table, change: Composable, values: Values = None) -> int:
    """Runs a change to `stored` rows, marks the results that it puts out of date, and counts its rows."""
    marking = SQL(sql("apply_change")).format(change=change, affects=SQL(table.affects))
    return int(database.value(marking, values))


def statement(table: Table, name: str, **parts: Composable) -> Composable:
    return SQL(sql(name)).format(
        table=Identifier("facts", table.name),
        leading=Identifier(table.key[0]),
        key=names(*table.key),
        staged_key=names(*table.key, of="staged"),
        stored_key=names(*table.key, of="stored"),
        group=names(*table.group),
        is_staged_settled=SQL(table.is_settled.format(row="staged")),
        is_stored_settled=SQL(table.is_settled.format(row="stored")),
        **parts,
    )


def _fill_blanks(table: Table, column: str) -> Composable:
    return statement(table, "fill_blanks", column=Identifier(column))


def _upsert(table: Table, columns: Sequence[str]) -> Composable:
    """The new row replaces the stored one, but not with a blank where any source may fill one."""
    merged = SQL(", ").join(
        SQL("coalesce(excluded.{0}, stored.{0})" if name in table.fills else "excluded.{0}").format(
            Identifier(name)
        )
        for name in columns
    )
    stored = names(*columns, of="stored")
    return statement(table, "upsert", columns=names(*columns), stored_columns=stored, merged=merged)
