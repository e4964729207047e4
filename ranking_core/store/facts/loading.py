"""Loads records in bulk. They become claims, and the best claims become facts."""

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
    Game,
    Ground,
    Host,
    Match,
    PlayerBoxScore,
    Quote,
    Record,
    Reject,
    RosterSpot,
)
from ranking_core.store.claims.games import save_games
from ranking_core.store.claims.origin import IMPORT, Origin
from ranking_core.store.claims.saving import drop_unchanged_rosters, fold_quotes, follow_games, save_claims
from ranking_core.store.database import Database
from ranking_core.store.facts.limits import failed_checks
from ranking_core.store.facts.players import identify_players
from ranking_core.store.facts.rejects import save_rejects, sift_frame, sift_staged
from ranking_core.store.facts.tables import OF_A_GAME, TABLES
from ranking_core.store.facts.teams import learn_nations, with_first_spellings, with_nations
from ranking_core.store.frames import copy_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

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
    has_revised: bool = False
    """The source has changed or taken back a result of its own."""
    import_ids: list[int] = field(default_factory=list)

    def add(self, other: LoadSummary) -> None:
        self.read.update(other.read)
        self.changed.update(other.changed)
        self.refused.update(other.refused)
        self.rejects += other.rejects
        self.notices += other.notices
        self.import_ids += other.import_ids
        self.has_revised |= other.has_revised

    def __str__(self) -> str:
        parts = [
            f"{count:,} {table.replace('_', ' ')} ({self.changed[table]:,} new or changed)"
            for table, count in self.read.items()
        ]
        if self.rejects:
            parts.append(f"{len(self.rejects):,} set aside (see rankings.rejects)")
        return ", ".join(parts) or "nothing to load"


def load(
    database: Database, league: League | None, frames: Frames, origin: Origin, preference: Sequence[str]
) -> LoadSummary:
    """Call it inside a transaction. Cricket's records need no `league`."""
    database.lock_transaction("load")
    frames = _with_hosts_apart(frames)
    summary = LoadSummary()
    if CricketTeam in frames:
        summary.changed["matches"] = learn_nations(database, frames[CricketTeam], preference)
    for kind in TABLES:
        if kind in frames and not frames[kind].empty:
            summary.add(_load_table(database, league, kind, frames[kind], origin, preference))
    if origin.file_name:
        summary.rejects = [r._replace(reason=f"{origin.file_name}, {r.reason}") for r in summary.rejects]
    if Reject in frames:
        summary.rejects[:0] = map(Reject, frames[Reject]["reason"], frames[Reject]["content"], strict=True)
    save_rejects(database, league.pipeline if league else None, origin, summary.rejects)
    return summary


def refresh_statistics(database: Database, summary: LoadSummary) -> None:
    """After a large load. Postgres does it by itself only later, and until then it plans very slow joins."""
    for schema, name, known_rows in database.rows(sql("table_sizes")):
        changed = summary.changed["player_box_scores" if name.startswith("player") else name]
        if changed > max(FEWEST_TO_ANALYZE, known_rows / 10):
            database.execute(SQL("analyze {}").format(Identifier(schema, name)))


def stray_lines(database: Database, league: League) -> list[str]:
    """The `game_id` of each imported line that fits no game, though the games around its date are loaded."""
    return database.column(sql("stray_lines"), {"league": league.name, "source": IMPORT})


def _with_hosts_apart(frames: Frames) -> Frames:
    """Hosts have their own table, because one source can give the result and another the country."""
    if Match not in frames:
        return frames
    matches = frames[Match]
    has_host = matches["host"].notna() & (matches["result"] != "removed")
    hosts = matches.loc[has_host].filter(["game_id", "host", "reply_id"])
    return {**frames, Match: matches.drop(columns="host"), Host: pd.concat([hosts, frames.get(Host)])}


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
    if kind in (Absence, RosterSpot):
        frame["name_key"] = frame["player_name"].astype("category").map(name_key).astype("str")
    if kind is Absence:
        frame["out_until"] = _out_until(league, frame)
    if kind is Quote:
        frame = _with_slots(frame)
    return frame.assign(league=league.name)


def _with_slots(quotes: pd.DataFrame) -> pd.DataFrame:
    """A bookmaker opens and closes a game once. Its other quotes are told apart by their second."""
    times = pd.to_datetime(quotes["quoted_at"], utc=True).dt.as_unit("us")
    seconds = ((times - pd.Timestamp(0, tz="UTC")) // pd.Timedelta(seconds=1)).astype("Int64").astype("str")
    slots = seconds.where((quotes["kind"] == "current") & times.notna(), quotes["kind"])
    return quotes.assign(quoted_at=times, seen_at=times, slot=slots)


def _out_until(league: League, absences: pd.DataFrame) -> pd.Series[pd.Timestamp]:
    """The first day on which each player who is out may be back."""
    until, is_long = absences["return_date"].astype("datetime64[s]"), absences["is_out_for_season"]
    days = pd.to_datetime(absences["date"][is_long]).dt.date
    until[is_long] = days.map(lambda day: league.first_day(league.season_of(day) + 1)).astype("datetime64[s]")
    return until.where(absences["status"] == "out")


def _load_table(
    database: Database,
    league: League | None,
    kind: type[Record],
    frame: pd.DataFrame,
    origin: Origin,
    preference: Sequence[str],
) -> LoadSummary:
    table, frame = TABLES[kind], _as_stored(database, league, kind, frame)
    summary = LoadSummary(read=Counter({table.name: len(frame)}))
    frame, summary.rejects = sift_frame(frame, table, failed_checks(league, kind, frame, origin))
    database.execute(SQL(sql("create_staged")).format(table=Identifier("facts", table.name)))
    copy_frame(database, "staged", frame, source=origin.source)
    if table in OF_A_GAME:
        follow_games(database, table, origin)
    if league and kind is BoxScore:
        minutes = {"minutes": league.games.team_minutes, "overtime": league.games.team_overtime_minutes}
        database.execute(sql("minutes_from_overtimes"), minutes)
    summary.rejects += sift_staged(database, table)
    summary.refused[table.name] = len(summary.rejects)
    if league and kind is RosterSpot and origin.source != IMPORT:
        drop_unchanged_rosters(database, league, origin)
    if kind is Quote and origin.source != IMPORT:
        fold_quotes(database, table, origin)
    if league and kind is Game:
        saved = save_games(database, league, origin, preference)
    else:
        saved = save_claims(database, table, origin, preference)
    summary.changed[table.name], summary.has_revised = (
        saved.changed,
        saved.has_revised and kind in (Game, Match),
    )
    database.execute("drop table staged")
    return summary
