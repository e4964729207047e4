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


class Reading(NamedTuple):
    """When a page was last loaded, and how often it has been asked for again since it settled."""

    read_on: date
    retries: int


class FeedState(NamedTuple):
    last_read_on: date | None = None
    last_error: str | None = None
    reread_due_on: date | None = None
    """When its recent listings are next read again, though they have settled."""


def readings(database: Database, topic: str, urls: Collection[str]) -> dict[str, Reading]:
    """Of those of the pages that ever were loaded."""
    rows = database.rows(sql("readings"), {"topic": topic, "urls": list(urls)})
    return {url: Reading(*reading) for url, *reading in rows}


def mark_read(
    database: Database, topic: str, urls: Collection[str], today: date, retried: Collection[str] = ()
) -> None:
    values = {"topic": topic, "urls": list(urls), "today": today, "retried": list(retried)}
    database.execute(sql("mark_read"), values)


def mark_short(database: Database, topic: str, url: str, today: date) -> date:
    """Records that a listing lacks results that it had. Gives the day since which it has, without a break."""
    day: date | None = database.value(sql("mark_short"), {"topic": topic, "url": url, "today": today})
    return day or today


def state_of(database: Database, feed: FeedKey) -> FeedState:
    return next((FeedState(*row) for row in database.rows(sql("feed"), feed._asdict())), FeedState())


def record_success(
    database: Database,
    feed: FeedKey,
    is_current: bool,
    read_on: date | None = None,
    stands_in_for: Sequence[str] = (),
) -> None:
    """`read_on` moves the feed's watermark. A run that was about the past clears only such a run's error."""
    values = {"read_on": read_on, "others": ", ".join(stands_in_for) or None, "is_current": is_current}
    database.execute(sql("record_success"), feed._asdict() | values)


def record_failure(database: Database, feed: FeedKey, error: str, today: date, is_current: bool) -> None:
    values = {"error": error, "today": today, "is_current": is_current}
    database.execute(sql("record_failure"), feed._asdict() | values)


def expire_error(database: Database, feed: FeedKey, before: date) -> None:
    database.execute(sql("expire_error"), feed._asdict() | {"before": before})


def plan_reread(database: Database, feed: FeedKey, day: date) -> None:
    database.execute(sql("plan_reread"), feed._asdict() | {"day": day})


def stand_by_all_but(database: Database, pipeline: str, topic: str, sources: Collection[str]) -> None:
    """A source that is spared or switched off cannot be stale."""
    database.execute(sql("stand_by"), {"pipeline": pipeline, "topic": topic, "sources": list(sources)})


def retire_pipelines(database: Database, kept: Collection[str]) -> None:
    """Nor can the sources of a league that is switched off."""
    database.execute(sql("retire_pipelines"), {"kept": list(kept)})


def has_nights(database: Database, pipeline: str) -> bool:
    """Whether a nightly run has ever read its results, for any of its leagues."""
    return bool(database.value(sql("has_nights"), {"pipeline": pipeline}))


def last_night(database: Database, pipeline: str, *topics: str) -> date | None:
    """The newest day on which a nightly run read one of the topics, or any, from any source."""
    day: date | None = database.value(sql("last_night"), {"pipeline": pipeline, "topics": list(topics)})
    return day
