"""Loads records in bulk. Loading the same records again changes nothing, and the preferred source wins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
from psycopg2.sql import SQL, Identifier

from ranking_core.leagues import League
from ranking_core.leagues.players import name_key
from ranking_core.leagues.records import (
    Absence,
    BoxScore,
    CricketTeam,
    Ground,
    Host,
    Match,
    PlayerBoxScore,
    Record,
    Reject,
)
from ranking_core.store.database import Database
from ranking_core.store.facts.limits import failed_checks
from ranking_core.store.facts.merging import merge_staged
from ranking_core.store.facts.players import identify_players
from ranking_core.store.facts.rejects import save_rejects, sift_frame, sift_staged
from ranking_core.store.facts.tables import TABLES
from ranking_core.store.facts.teams import learn_nations, with_first_spellings, with_nations
from ranking_core.store.frames import copy_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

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
            f"{count:,} {table.replace('_', ' ')} ({self.changed[table]:,} new or changed)"
            for table, count in self.read.items()
        ]
        if self.rejects:
            parts.append(f"{len(self.rejects):,} set aside (see rankings.rejects)")
        return ", ".join(parts) or "nothing to load"


def load(
    database: Database,
    league: League | None,
    frames: Frames,
    source: str,
    preference: Sequence[str],
    origin: str = "",
) -> LoadSummary:
    """Call it inside a transaction. Cricket's records need no `league`.

    `origin`, such as a file's name, goes before a failed check's reason.
    """
    database.lock_transaction("load")
    frames = _with_hosts_apart(frames)
    summary = LoadSummary()
    if CricketTeam in frames:
        summary.changed["matches"] = learn_nations(database, frames[CricketTeam])
    for kind in TABLES:
        if kind in frames and not frames[kind].empty:
            summary.add(_load_table(database, league, kind, frames[kind], source, [*preference, IMPORT]))
    summary.rejects = [Reject(origin + reject.reason, reject.content) for reject in summary.rejects]
    if Reject in frames:
        summary.rejects[:0] = map(Reject, frames[Reject]["reason"], frames[Reject]["content"])
    save_rejects(database, league.pipeline if league else None, source, summary.rejects)
    return summary


def refresh_statistics(database: Database, summary: LoadSummary) -> None:
    """After a large load. Postgres does it by itself only later, and until then it plans very slow joins."""
    for name, known_rows in database.rows(sql("table_sizes")):
        changed = summary.changed["player_box_scores" if name.startswith("player") else name]
        if changed > max(FEWEST_TO_ANALYZE, known_rows / 10):
            database.execute(SQL("analyze {}").format(Identifier("facts", name)))


def stray_lines(database: Database, league: League) -> list[str]:
    """The `game_id` of each imported line that fits no game, though the games around its date are loaded."""
    return database.column(sql("stray_lines"), {"league": league.name, "source": IMPORT})


def _with_hosts_apart(frames: Frames) -> Frames:
    """Hosts have their own table, because one source can give the result and another the country."""
    if Match not in frames:
        return frames
    hosts = frames[Match].loc[frames[Match]["host"].notna(), ["game_id", "host"]]
    return {**frames, Match: frames[Match].drop(columns="host"), Host: pd.concat([hosts, frames.get(Host)])}


def _as_stored(
    database: Database, league: League | None, kind: type[Record], frame: pd.DataFrame
) -> pd.DataFrame:
    # Postgres cannot hold a NUL in text.
    texts = [name for name in frame.columns if frame[name].dtype == "str"]
    frame = frame.assign(**{name: frame[name].str.replace("\0", "") for name in texts}).reset_index(drop=True)
    if kind is Match:
        return with_nations(database, frame)
    if kind is Ground:  # Each match there describes it anew, and some without its country.
        return frame.sort_values("host", kind="stable").drop_duplicates("ground_id")
    if kind is Host:
        return frame
    assert league is not None
    if league.takes_any_team:
        frame = with_first_spellings(database, league, frame)
    if kind is PlayerBoxScore:
        frame["player_id"] = identify_players(database, league, frame)
        frame = frame.drop(columns=["outside_id", "player_name"])
    if kind is Absence:
        frame["name_key"] = frame["player_name"].astype("category").map(name_key).astype("str")
    return frame.assign(league=league.name)


def _load_table(
    database: Database,
    league: League | None,
    kind: type[Record],
    frame: pd.DataFrame,
    source: str,
    preference: Sequence[str],
) -> LoadSummary:
    table, frame = TABLES[kind], _as_stored(database, league, kind, frame)
    summary = LoadSummary(read=Counter({table.name: len(frame)}))
    frame, summary.rejects = sift_frame(
        frame, table, failed_checks(league, kind, frame) if league else iter(())
    )
    database.execute(SQL(sql("create_staged")).format(table=Identifier("facts", table.name)))
    copy_frame(database, "staged", frame, source=source)
    if league and kind is BoxScore:
        minutes = {"minutes": league.games.team_minutes, "overtime": league.games.team_overtime_minutes}
        database.execute(sql("minutes_from_overtimes"), minutes)
    summary.rejects += sift_staged(database, table)
    summary.refused[table.name] = len(summary.rejects)
    columns = [str(column) for column in (*frame, "source") if column not in (*table.key, "file_row")]
    summary.changed[table.name] = merge_staged(database, table, columns, source, preference)
    database.execute("drop table staged")
    return summary
