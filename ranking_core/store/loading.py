"""Loads records in bulk. Loading the same records again changes nothing, and the preferred source wins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from psycopg2.sql import SQL, Composed, Identifier

from ranking_core.leagues import LEAGUES
from ranking_core.leagues.players import name_key
from ranking_core.leagues.records import Absence, Host, Match, PlayerBoxScore, Record, Reject
from ranking_core.store.changes import mark_changed
from ranking_core.store.database import Database
from ranking_core.store.frames import copy_frame, names
from ranking_core.store.players import identify_players
from ranking_core.store.rejects import save_rejects, sift_frame, sift_staged
from ranking_core.store.tables import TABLES, Table

IMPORT = "import"
"""The source of imported rows."""

Frames = Mapping[type[Record], pd.DataFrame]


@dataclass
class Tally:
    """Rows read, and rows new or changed, by table; and the rows set aside."""

    read: Counter[str] = field(default_factory=Counter)
    changed: Counter[str] = field(default_factory=Counter)
    rejects: list[Reject] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.read.update(other.read)
        self.changed.update(other.changed)
        self.rejects += other.rejects

    def __str__(self) -> str:
        parts = [
            f"{count:,} {table.removeprefix('nba_').replace('_', ' ')} "
            f"({self.changed[table]:,} new or changed)"
            for table, count in self.read.items()
        ]
        if self.rejects:
            parts.append(f"{len(self.rejects):,} set aside (see rankings.rejects)")
        return ", ".join(parts) or "nothing to load"


def load(
    database: Database, frames: Frames, source: str, preference: Sequence[str], origin: str = ""
) -> Tally:
    """Call it inside a transaction. `origin`, such as a file's name, goes before a failed check's reason."""
    database.lock_transaction("load")
    order = {"source": source, "preference": [*preference, IMPORT]}
    frames = _with_hosts_apart(frames)
    tally = Tally()
    for kind, table in TABLES.items():
        if kind in frames and not frames[kind].empty:
            frame = _as_stored(database, kind, frames[kind])
            tally.add(_load_table(database, table, frame, order))
    if tally.changed["matches"] or tally.changed["hosts"]:
        _infer_hosts(database)
    tally.rejects = [Reject(origin + reject.reason, reject.content) for reject in tally.rejects]
    if Reject in frames:
        tally.rejects += map(Reject, frames[Reject]["reason"], frames[Reject]["content"])
    save_rejects(database, source, tally.rejects)
    return tally


def _with_hosts_apart(frames: Frames) -> Frames:
    """Hosts have their own table, because one source can give the result and another the country."""
    if Match not in frames:
        return frames
    hosts = frames[Match].loc[frames[Match]["host"].notna(), ["game_id", "host"]]
    return {**frames, Match: frames[Match].drop(columns="host"), Host: pd.concat([hosts, frames.get(Host)])}


def _as_stored(database: Database, kind: type[Record], frame: pd.DataFrame) -> pd.DataFrame:
    # Postgres cannot hold a NUL in text.
    texts = [name for name in frame.columns if frame[name].dtype == "str"]
    frame = frame.assign(**{name: frame[name].str.replace("\0", "") for name in texts})
    if kind is PlayerBoxScore:
        return frame.assign(player_id=identify_players(database, frame)).drop(
            columns=["outside_id", "player_name"]
        )
    if kind is Absence:
        return frame.assign(name_key=frame["player_name"].astype("category").map(name_key).astype("str"))
    return frame


def _load_table(database: Database, table: Table, frame: pd.DataFrame, order: Mapping[str, Any]) -> Tally:
    tally = Tally(read=Counter({table.name: len(frame)}))
    frame, tally.rejects = sift_frame(frame, table)
    database.execute(_fill(table, "create temp table staged as select *, 0 as file_row from {table} limit 0"))
    copy_frame(database, "staged", frame, source=order["source"])
    tally.rejects += sift_staged(database, table)
    if table.compared:
        _record_disagreements(database, table, order)
    if table.group:
        tally.changed[table.name] += _clear_groups(database, table, order)
    columns = [str(column) for column in (*frame, "source") if column not in (*table.key, "file_row")]
    tally.changed[table.name] += _apply(database, table, _upsert(table, columns), order)
    database.execute("drop table staged")
    return tally


def _fill(table: Table, statement: str, **parts: Any) -> Composed:
    """Completes a statement in which the new row is `excluded` and the one there was is `stored`."""
    place = "coalesce(array_position(%(preference)s::text[], {}.source), 999)"
    new, old = (table.is_settled.format(row=row) for row in ("excluded", "stored"))
    return SQL(statement).format(
        table=Identifier("facts", table.name),
        key=names(*table.key),
        both_settled=SQL(f"{new} and {old}"),
        new_wins=SQL(f"({new}, -{place.format('excluded')}) >= ({old}, -{place.format('stored')})"),
        **parts,
    )


def _upsert(table: Table, columns: Sequence[str]) -> Composed:
    plain = "case when {new_wins} then excluded.{column} else stored.{column} end"
    filled = f"coalesce({plain}, stored.{{column}}, excluded.{{column}})"
    merged = SQL(", ").join(
        _fill(table, filled if column in table.fills else plain, column=Identifier(column))
        for column in columns
    )
    return _fill(
        table,
        """
        insert into {table} as stored ({key}, {columns}) select {key}, {columns} from staged order by {key}
        on conflict ({key}) do update set ({columns}) = row({merged})
        where row({merged}) is distinct from row({stored})
        """,
        columns=names(*columns),
        stored=names(*columns, of="stored"),
        merged=merged,
    )


def _clear_groups(database: Database, table: Table, order: Mapping[str, Any]) -> int:
    """Leaves each group to one source. A reply holds whole groups, but a file may hold part of one."""
    parts = {
        "group": names(*table.group),
        "new_group": names(*table.group, of="excluded"),
        "old_group": names(*table.group, of="stored"),
        "old_key": names(*table.key, of="stored"),
    }
    outranked = """
        delete from staged where ({group}) in (
            select {new_group} from (select distinct {group}, source from staged) as excluded
            inner join {table} as stored using ({group})
            where not {new_wins}
        )
    """
    replaced = """
        delete from {table} as stored using (select distinct {group}, source from staged) as excluded
        where ({new_group}) = ({old_group})
            and (stored.source <> excluded.source or stored.source <> 'import')
            and not exists (select from staged where ({key}) = ({old_key}))
    """
    database.execute(_fill(table, outranked, **parts), order)
    return _apply(database, table, _fill(table, replaced, **parts), order)


def _record_disagreements(database: Database, table: Table, order: Mapping[str, Any]) -> None:
    statement = """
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
            inner join {table} as stored using ({key})
            where excluded.source <> stored.source and {both_settled}
        ) as pairs
        cross join unnest(%(compared)s) as name
        where kept ->> name <> other ->> name
        on conflict (relation, row_key, column_name, other_source) do update set
            kept_source = excluded.kept_source, kept_value = excluded.kept_value,
            other_value = excluded.other_value
    """
    values = {"relation": table.name.removeprefix("nba_"), "compared": list(table.compared)}
    database.execute(_fill(table, statement), {**order, **values})


def _infer_hosts(database: Database) -> None:
    """Reuses a ground's known host when that country is playing: there is a Hamilton in two countries."""
    statement = SQL("""
        insert into facts.hosts as stored (game_id, host, source)
        select m.game_id, min(known.host), 'ground'
        from facts.matches as m
        inner join (
            select distinct ground, host from facts.matches inner join facts.hosts using (game_id)
        ) as known on known.ground = m.ground and known.host in (m.first_team, m.second_team)
        where not exists (select from facts.hosts as h where h.game_id = m.game_id)
        group by m.game_id
        having count(*) = 1
    """)
    _apply(database, TABLES[Host], Composed([statement]), {})


def _apply(database: Database, table: Table, change: Composed, order: Mapping[str, Any]) -> int:
    """Runs a change to `stored` rows, marks the results that it puts out of date, and counts its rows."""
    rows = database.rows(
        SQL("""
            with changed as ({change} returning stored.*), affected (league, first_day) as ({affects})
            select total.row_count, league, first_day
            from (select count(*) as row_count from changed) as total
            left join affected on first_day is not null
        """).format(change=change, affects=SQL(table.affects)),
        order,
    )
    for row in rows:
        if row.league:
            mark_changed(database, LEAGUES[row.league].family, row.first_day)
    return int(rows[0].row_count)
