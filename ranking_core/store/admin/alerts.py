"""Which troubles have been reported, so that each is reported once."""

from datetime import timedelta

from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def was_sent(database: Database, subject: str, within: timedelta | None) -> bool:
    """Whether this trouble has had its alert: that recently, or at all."""
    age = database.value(sql("age"), {"subject": subject})
    return age is not None and (within is None or age < within)


def mark_sent(database: Database, subject: str) -> None:
    database.execute(sql("mark_sent"), {"subject": subject})


def clear(database: Database, subject: str) -> None:
    database.execute(sql("clear"), {"subject": subject})


def clear_problems_but(database: Database, still_open: list[str]) -> None:
    database.execute(sql("clear_problems"), {"open": still_open})
