"""How far each feed has got. A feed is one topic of one source, for the leagues of one pipeline."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


class FeedKey(NamedTuple):
    pipeline: str
    source: str
    topic: str


def days_read(database: Database, topic: str, urls: Collection[str]) -> dict[str, date]:
    """The day on which each of these pages was last loaded, for those that ever were."""
    return dict(database.rows(sql("days_read"), {"topic": topic, "urls": list(urls)}))


def mark_read(database: Database, topic: str, urls: Collection[str], today: date) -> None:
    database.execute(sql("mark_read"), {"topic": topic, "urls": list(urls), "today": today})


def last_read(database: Database, feed: FeedKey) -> date | None:
    return next((row.last_read_on for row in database.rows(sql("feed"), feed._asdict())), None)


def last_error(database: Database, feed: FeedKey) -> str | None:
    return next((row.last_error for row in database.rows(sql("feed"), feed._asdict())), None)


def record_success(
    database: Database, feed: FeedKey, read_on: date | None = None, stands_in_for: Sequence[str] = ()
) -> None:
    """`read_on` moves the feed's watermark."""
    values = {"read_on": read_on, "others": ", ".join(stands_in_for) or None}
    database.execute(sql("record_success"), feed._asdict() | values)


def record_failure(database: Database, feed: FeedKey, error: str) -> None:
    database.execute(sql("record_failure"), feed._asdict() | {"error": error})


def stand_by_all_but(database: Database, pipeline: str, topic: str, sources: Collection[str]) -> None:
    """A source that is spared or switched off cannot be stale."""
    database.execute(sql("stand_by"), {"pipeline": pipeline, "topic": topic, "sources": list(sources)})


def retire_pipelines(database: Database, kept: Collection[str]) -> None:
    """Nor can the sources of a league that is switched off."""
    database.execute(sql("retire_pipelines"), {"kept": list(kept)})


def last_night(database: Database, pipeline: str, topic: str) -> date | None:
    """The newest day on which a nightly run read the topic, from any source."""
    day: date | None = database.value(sql("last_night"), {"pipeline": pipeline, "topic": topic})
    return day
