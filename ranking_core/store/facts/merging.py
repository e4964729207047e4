"""Moves the rows of the temporary table `staged` into their own table, where the preferred source wins.

In these statements a new row is `excluded` and the one that was there is `stored`.
"""

from collections.abc import Sequence
from typing import Any

from psycopg2.sql import SQL, Composable, Identifier

from ranking_core.leagues import LEAGUES
from ranking_core.store.database import Database, Values
from ranking_core.store.facts.tables import Table
from ranking_core.store.frames import names
from ranking_core.store.results.changes import mark_changed

# The stored rows that the staged ones could touch. With it, a load's time does not grow with history.
_NEARBY = "(select * from {table} where {leading} between %(least)s and %(greatest)s)"
_OUTRANKED = """
    delete from staged
    where ({group}) in (select {group} from {nearby} as stored where not {new_is_preferred})
"""
# A reply holds whole groups, but a file may hold part of one.
_REPLACED = """
    delete from {table} as stored
    where {leading} between %(least)s and %(greatest)s
        and ({group}) in (select {group} from staged)
        and (stored.source <> %(source)s or stored.source <> 'import')
        and not exists (select from staged where ({key}) = ({stored_key}))
"""
# A recorded difference ends when either source speaks anew, unless it is found again.
_DISAGREEMENTS = """
    delete from ingest.disagreements as old using staged
    where (old.relation, old.row_key) = (%(relation)s, concat_ws(' ', {key})) and (
        old.other_source = staged.source
        or old.kept_source = staged.source and old.kept_value <> to_jsonb(staged) ->> old.column_name
    );
    insert into ingest.disagreements
    select
        %(relation)s, concat_ws(' ', {key}), name,
        kept ->> 'source', kept ->> name, other ->> 'source', other ->> name
    from (
        select
            {key},
            case when {new_wins} then to_jsonb(excluded) else to_jsonb(stored) end as kept,
            case when {new_wins} then to_jsonb(stored) else to_jsonb(excluded) end as other
        from staged as excluded
        inner join {nearby} as stored using ({key})
        where stored.source <> %(source)s and {equally_settled}
    ) as pairs
    cross join unnest(%(compared)s) as name
    where kept ->> name <> other ->> name
    on conflict (relation, row_key, column_name, other_source) do update set
        kept_source = excluded.kept_source, kept_value = excluded.kept_value,
        other_value = excluded.other_value
"""
_INSERT = """
    insert into {table} as stored ({key}, {columns}) select {key}, {columns} from staged order by {key}
"""
_OR_UPDATE = """
    on conflict ({key}) do update set ({columns}) = row({merged})
    where row({merged}) is distinct from row({stored})
"""


def merge_staged(
    database: Database, table: Table, columns: Sequence[str], source: str, preference: Sequence[str]
) -> int:
    """Gives the number of rows that are new, changed or removed. `columns` are those beside the key."""
    (span,) = database.rows(
        fill(table, "select min({leading}) as least, max({leading}) as greatest from staged")
    )
    values = span._asdict() | {
        "source": source,
        "preference": list(preference),
        "relation": table.name.removeprefix("nba_"),
        "compared": list(table.compared),
    }
    if not database.value(fill(table, "select exists {nearby}"), values):
        return apply_change(database, table, fill(table, _INSERT, columns=names(*columns)))
    database.execute(fill(table, "analyze staged ({key})"))
    removed = 0
    if table.compared:
        database.execute(fill(table, _DISAGREEMENTS), values)
    if table.group:
        database.execute(fill(table, _OUTRANKED), values)
        removed = apply_change(database, table, fill(table, _REPLACED), values)
    return removed + apply_change(database, table, _upsert(table, columns), values)


def apply_change(database: Database, table: Table, change: Composable, values: Values = None) -> int:
    """Runs a change to `stored` rows, marks the results that it puts out of date, and counts its rows."""
    rows = database.rows(
        SQL("""
            with changed as ({change} returning stored.*), affected (league, first_day) as ({affects})
            select total.row_count, league, first_day
            from (select count(*) as row_count from changed) as total
            left join affected on first_day is not null
        """).format(change=change, affects=SQL(table.affects)),
        values,
    )
    for row in rows:
        if row.league:
            mark_changed(database, LEAGUES[row.league].family, row.first_day)
    return int(rows[0].row_count)


def fill(table: Table, statement: str, **parts: Any) -> Composable:
    """Completes a statement with the table's names, and its rule for which of two rows wins."""
    new_place, old_place = (
        f"coalesce(array_position(%(preference)s::text[], {source}), 999)"
        for source in ("%(source)s", "stored.source")
    )
    new, old = (table.is_settled.format(row=row) for row in ("excluded", "stored"))
    parts |= {"table": Identifier("facts", table.name), "leading": Identifier(table.key[0])}
    return SQL(statement).format(
        key=names(*table.key),
        stored_key=names(*table.key, of="stored"),
        group=names(*table.group),
        nearby=SQL(_NEARBY).format(**parts),
        equally_settled=SQL(f"({new}) = ({old})"),
        new_is_preferred=SQL(f"{new_place} <= {old_place}"),
        new_wins=SQL(f"({new}, -{new_place}) >= ({old}, -{old_place})"),
        **parts,
    )


def _upsert(table: Table, columns: Sequence[str]) -> Composable:
    plain = "case when {new_wins} then excluded.{column} else stored.{column} end"
    filled = f"coalesce({plain}, stored.{{column}}, excluded.{{column}})"
    merged = SQL(", ").join(
        fill(table, filled if column in table.fills else plain, column=Identifier(column))
        for column in columns
    )
    stored = names(*columns, of="stored")
    return fill(table, _INSERT + _OR_UPDATE, columns=names(*columns), stored=stored, merged=merged)
