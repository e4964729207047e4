"""What a listing's silence says: a source takes a claim back by no longer making it."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from ranking_core.leagues import League
from ranking_core.leagues.records import Match
from ranking_core.store.claims.games import Touched, publish_games
from ranking_core.store.claims.publishing import publish
from ranking_core.store.database import Database
from ranking_core.store.facts.tables import TABLES
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def standing_games(database: Database, league: League, source: str, first: date, last: date) -> list[Any]:
    """The claims that a source's listing of those days must repeat: its own, and anyone's games to come."""
    return database.rows(
        sql("games"), {"league": league.name, "source": source, "first": first, "last": last}
    )


def standing_matches(database: Database, league: str, source: str, year: int, today: date) -> list[Any]:
    return database.rows(sql("matches"), {"league": league, "source": source, "year": year, "today": today})


def withdraw_games(
    database: Database, league: League, claims: Collection[Any], preference: Sequence[str]
) -> int:
    """Some of `standing_games`. Gives the number of games that this changes."""
    database.insert(sql("withdraw_games"), [(c.claimed_id, c.source, c.import_id) for c in claims])
    return publish_games(database, league, [Touched(c.claimed_id, c.game_date) for c in claims], preference)


def withdraw_matches(database: Database, source: str, ids: list[str], preference: Sequence[str]) -> int:
    database.execute(sql("withdraw_matches"), {"source": source, "ids": ids})
    return publish(database, TABLES[Match], ids, preference)
