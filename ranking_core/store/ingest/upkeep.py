"""Bounds the tables that would otherwise grow with every night."""

from datetime import timedelta

from ranking_core.leagues.records import UNDATED_TOPICS
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def prune_replies(database: Database, superseded_age: timedelta, latest_age: timedelta) -> int:
    """Deletes old replies that could be fetched again: sooner those of which a newer one is saved."""
    values = {"undated": list(UNDATED_TOPICS), "superseded_age": superseded_age, "latest_age": latest_age}
    return database.execute(sql("prune_replies"), values)


def prune_rejects(database: Database, age: timedelta) -> int:
    return database.execute(sql("prune_rejects"), {"age": age})
