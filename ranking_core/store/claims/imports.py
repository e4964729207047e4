"""The record of imported files, by which a new version replaces the last and an import can be undone."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Any

import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.records import Game
from ranking_core.store.claims.games import Touched, publish_games
from ranking_core.store.claims.origin import IMPORT
from ranking_core.store.claims.publishing import publish
from ranking_core.store.claims.statements import statement
from ranking_core.store.database import Database
from ranking_core.store.facts.tables import TABLES
from ranking_core.store.frames import read_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def begin_import(database: Database, path: str, league: League | None, digest: str, is_override: bool) -> Any:
    """Gives its `import_id`, and whether it `is_repeat`: that keeps its id, and becomes the newest."""
    values = {"path": path, "league": league and league.name, "digest": digest, "is_override": is_override}
    return (database.rows(sql("renew"), values) or database.rows(sql("add"), values))[0]


def finish_import(database: Database, import_id: int, rows: int) -> None:
    database.execute(sql("finish"), {"import_id": import_id, "rows": rows})


def mark_held_absences(database: Database, import_id: int) -> None:
    """Puts results out of date from an override's first absence, which may hold on later reports."""
    database.execute(sql("mark_held_absences"), {"import_id": import_id})


def unmatched_names(database: Database, import_id: int) -> list[str]:
    """Those among its absences and rosters that match no one player."""
    return database.column(sql("unmatched_names"), {"import_id": import_id})


def standing_imports(database: Database) -> list[Any]:
    """Newest first."""
    return database.rows(sql("standing"))


def read_games(database: Database, league: League, first: date, last: date) -> pd.DataFrame:
    """The published games of those days."""
    return read_frame(database, sql("games"), {"league": league.name, "first": first, "last": last})


def read_file_claims(database: Database, league: League, path: str, first: date, last: date) -> pd.DataFrame:
    """What the file at `path` says, and what other files say of those days, with each one's `path`."""
    values = {"league": league.name, "path": path, "first": first, "last": last}
    return read_frame(database, sql("file_claims"), values)


def read_other_leagues(database: Database, league: League, days: Iterable[date]) -> pd.DataFrame:
    """Their results on those days."""
    return read_frame(database, sql("other_leagues"), {"league": league.name, "days": list(set(days))})


def replace_games(
    database: Database,
    league: League,
    import_id: int,
    claimed_ids: Collection[str],
    preference: Sequence[str],
) -> int:
    """Takes back what earlier versions of the import's file said of these. Gives the games changed."""
    rows = database.rows(sql("replace_games"), {"import_id": import_id, "ids": list(claimed_ids)})
    return publish_games(database, league, [Touched(*row) for row in rows], preference)


def republish(
    database: Database, league: League | None, import_id: int, preference: Sequence[str]
) -> dict[str, int]:
    """After the import's standing has changed. Gives the rows that this changes, by table."""
    return _publish_all(database, league, import_id, preference, "claimed")


def undo_import(
    database: Database, league: League | None, import_id: int, preference: Sequence[str]
) -> dict[str, int]:
    """Gives the rows that this changes, by table."""
    mark_held_absences(database, import_id)
    changed = _publish_all(database, league, import_id, preference, "withdraw")
    database.execute(sql("undo"), {"import_id": import_id})
    return changed


def _publish_all(
    database: Database, league: League | None, import_id: int, preference: Sequence[str], step: str
) -> dict[str, int]:
    """Games go last, since what is told of them moves with them."""
    changed, values = {}, {"import_id": import_id}
    for table in reversed(TABLES.values()):
        if table is not TABLES[Game]:
            touched = database.column(statement(sql(step), table), values)
            changed[table.name] = publish(database, table, touched, preference)
        elif league:
            games = [Touched(*row) for row in database.rows(sql(f"{step}_games"), values)]
            changed[table.name] = publish_games(database, league, games, preference)
    return {name: count for name, count in reversed(changed.items()) if count}


def count_outranked(database: Database) -> int:
    """The facts, games aside, of which a file says one thing, and a source that is preferred another."""
    return int(database.value(sql("outranked"), {"source": IMPORT}))
