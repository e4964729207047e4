"""Loads records in bulk. Loading the same records again changes nothing, and the preferred source wins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
from psycopg2.sql import SQL, Identifier

from ranking_core.leagues.players import name_key
from ranking_core.leagues.records import (
    Absence,
    CricketTeam,
    Ground,
    Host,
    Match,
    PlayerBoxScore,
    Record,
    Reject,
)
from ranking_core.store.database import Database
from ranking_core.store.facts.merging import fill, merge_staged
from ranking_core.store.facts.nations import learn_teams, with_nations
from ranking_core.store.facts.players import identify_players
from ranking_core.store.facts.rejects import save_rejects, sift_frame, sift_staged
from ranking_core.store.facts.tables import TABLES, Table
from ranking_core.store.frames import copy_frame

IMPORT = "import"
"""The source of imported rows."""
FEWEST_TO_ANALYZE = 500

Frames = Mapping[type[Record], pd.DataFrame]


@dataclass
class LoadSummary:
    """Rows read, new or changed, and refused by a check, by table; and all that was set aside."""

    read: Counter[str] = field(default_factory=Counter)
    changed: Counter[str] = field(default_factory=Counter)
    refused: Counter[str] = field(default_factory=Counter)
    rejects: list[Reject] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """What the operator should know, though nothing failed."""

    def add(self, other: "LoadSummary") -> None:
        self.read.update(other.read)
        self.changed.update(other.changed)
        self.refused.update(other.refused)
        self.rejects += other.rejects
        self.notices += other.notices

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
) -> LoadSummary:
    """Call it inside a transaction. `origin`, such as a file's name, goes before a failed check's reason."""
    database.lock_transaction("load")
    frames = _with_hosts_apart(frames)
    tally = LoadSummary()
    if CricketTeam in frames:
        tally.changed["matches"] = learn_teams(database, frames[CricketTeam])
    for kind, table in TABLES.items():
        if kind in frames and not frames[kind].empty:
            frame = _as_stored(database, kind, frames[kind])
            tally.add(_load_table(database, table, frame, source, [*preference, IMPORT]))
    tally.rejects = [Reject(origin + reject.reason, reject.content) for reject in tally.rejects]
    if Reject in frames:
        tally.rejects[:0] = map(Reject, frames[Reject]["reason"], frames[Reject]["content"])
    save_rejects(database, source, tally.rejects)
    return tally


def refresh_statistics(database: Database, tally: LoadSummary) -> None:
    """After a large load. Postgres does it by itself only later, and until then it plans very slow joins."""
    sizes = """
        select relname, reltuples from pg_class where relnamespace = 'facts'::regnamespace and relkind = 'r'
    """
    for name, known_rows in database.rows(sizes):
        changed = tally.changed["player_box_scores" if name.startswith("player") else name]
        if changed > max(FEWEST_TO_ANALYZE, known_rows / 10):
            database.execute(SQL("analyze {}").format(Identifier("facts", name)))


def stray_lines(database: Database) -> list[str]:
    """The `game_id` of each imported line that fits no game, though the games around its date are loaded."""
    rows = database.rows(
        """
        select game_id from facts.lines as l
        where source = %(source)s
            and not exists (select from facts.nba_games as g where g.game_id = l.game_id)
            and exists (select from facts.nba_games as g where g.game_date in (l.game_date - 1, l.game_date))
        order by game_id
        """,
        {"source": IMPORT},
    )
    return [row.game_id for row in rows]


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
    if kind is Match:
        return with_nations(database, frame)
    if kind is Ground:  # Each match there describes it anew, and some without its country.
        return frame.sort_values("host", kind="stable").drop_duplicates("ground_id")
    if kind is Absence:
        return frame.assign(name_key=frame["player_name"].astype("category").map(name_key).astype("str"))
    return frame


def _load_table(
    database: Database, table: Table, frame: pd.DataFrame, source: str, preference: Sequence[str]
) -> LoadSummary:
    tally = LoadSummary(read=Counter({table.name: len(frame)}))
    frame, tally.rejects = sift_frame(frame, table)
    database.execute(fill(table, "create temp table staged as select *, 0 as file_row from {table} limit 0"))
    copy_frame(database, "staged", frame, source=source)
    if table.derives:
        database.execute(table.derives)
    tally.rejects += sift_staged(database, table)
    tally.refused[table.name] = len(tally.rejects)
    columns = [str(column) for column in (*frame, "source") if column not in (*table.key, "file_row")]
    tally.changed[table.name] = merge_staged(database, table, columns, source, preference)
    database.execute("drop table staged")
    return tally
