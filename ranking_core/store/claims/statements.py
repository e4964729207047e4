"""Statements that are written once for every table: this fills in `{table}`, `{key}` and the like."""

from psycopg2.sql import SQL, Composable, Identifier

from ranking_core.store.facts.tables import Table
from ranking_core.store.frames import names


def statement(text: str, table: Table, **parts: Composable) -> Composable:
    return SQL(text).format(
        table=Identifier("facts", table.name),
        claims=Identifier("claims", table.name),
        leading=Identifier(table.leading),
        touched=SQL("%(touched)s::date[]" if table.leading == "date" else "%(touched)s::text[]"),
        key=names(*table.key),
        new_key=names(*table.key, of="new"),
        stored_key=names(*table.key, of="stored"),
        columns=names(*table.columns),
        stored_columns=names(*table.columns, of="stored"),
        new_columns=names(*table.columns, of="excluded"),
        is_new_settled=SQL(table.is_settled.format(row="excluded")),
        is_stored_settled=SQL(table.is_settled.format(row="stored")),
        is_publishable=SQL(table.is_publishable),
        is_removal=SQL(table.is_removal),
        **parts,
    )


def each_column(table: Table, plain: str, filled: str) -> Composable:
    """An expression for each column beside the key, with `{0}` for its name."""
    return SQL(", ").join(
        SQL(filled if name in table.fills else plain).format(Identifier(name)) for name in table.columns
    )
