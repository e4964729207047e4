"""Bounds the tables that would otherwise grow with every night."""

from datetime import timedelta

from ranking_core.store.database import Database

# These carry no date at the source, so they can never be fetched again.
IRREPLACEABLE_TOPICS = ["futures", "injuries"]


def prune_replies(database: Database, superseded_age: timedelta, latest_age: timedelta) -> int:
    """Deletes old replies: sooner those of which a newer one for the same page is saved."""
    return database.execute(
        """
        delete from ingest.replies as old
        where topic != all(%(irreplaceable)s) and (
            fetched_at < now() - %(latest_age)s
            or fetched_at < now() - %(superseded_age)s and exists (
                select from ingest.replies as newer
                where (newer.url, newer.page) = (old.url, old.page) and newer.reply_id > old.reply_id
            )
        )
        """,
        {"irreplaceable": IRREPLACEABLE_TOPICS, "superseded_age": superseded_age, "latest_age": latest_age},
    )


def prune_rejects(database: Database, age: timedelta) -> int:
    return database.execute("delete from ingest.rejects where set_aside_at < now() - %(age)s", {"age": age})
