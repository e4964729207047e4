"""Which troubles have been reported, so that each is reported once."""

from datetime import timedelta
from typing import Any

from ranking_core.store.database import Database


def was_sent(database: Database, subject: str, within: timedelta | None) -> bool:
    """Whether this trouble has had its alert: that recently, or at all."""
    sent = database.rows(
        "select now() - sent_at as age from ingest.alerts where subject = %(s)s", {"s": subject}
    )
    return bool(sent) and (within is None or sent[0].age < within)


def mark_sent(database: Database, subject: str) -> None:
    database.execute(
        "insert into ingest.alerts (subject) values (%(s)s) "
        "on conflict (subject) do update set sent_at = now()",
        {"s": subject},
    )


def clear(database: Database, subject: str) -> None:
    database.execute("delete from ingest.alerts where subject = %(s)s", {"s": subject})


def source_states(database: Database) -> list[Any]:
    return database.rows("select source, is_stale, data_through, last_error from rankings.freshness")
