"""How far each feed has got."""

from collections.abc import Collection, Sequence
from datetime import date

from ranking_core.store.database import Database

_DATA_THROUGH = {
    "scores": "select max(game_date) from facts.nba_games where status = 'final' and source = %(source)s",
    "box_scores": "select left(max(game_id), 10)::date from facts.box_scores where source = %(source)s",
    "lines": "select left(max(game_id), 10)::date from facts.lines where is_closing and source = %(source)s",
    "futures": "select max(date) from facts.futures where source = %(source)s",
    "injuries": "select max(date) from facts.absences where source = %(source)s",
    "matches": "select max(end_date) from facts.matches where source = %(source)s",
}


def days_read(database: Database, topic: str, urls: Collection[str]) -> dict[str, date]:
    """The day on which each of these pages was last loaded, for those that ever were."""
    query = "select url, read_on from ingest.pages where topic = %(topic)s and url = any(%(urls)s)"
    return dict(database.rows(query, {"topic": topic, "urls": list(urls)}))


def mark_read(database: Database, topic: str, urls: Collection[str], today: date) -> None:
    database.execute(
        """
        insert into ingest.pages (topic, url, read_on) select %(topic)s, unnest(%(urls)s::text[]), %(today)s
        on conflict (url, topic) do update set read_on = excluded.read_on
        """,
        {"topic": topic, "urls": list(urls), "today": today},
    )


def last_read(database: Database, source: str, topic: str) -> date | None:
    day: date | None = database.value(
        "select last_read_on from ingest.feeds where source = %(source)s and topic = %(topic)s",
        {"source": source, "topic": topic},
    )
    return day


def last_error(database: Database, source: str, topic: str) -> str | None:
    query = "select last_error from ingest.feeds where (source, topic) = (%(source)s, %(topic)s)"
    error: str | None = database.value(query, {"source": source, "topic": topic})
    return error


def record_success(
    database: Database,
    source: str,
    topic: str,
    read_on: date | None = None,
    stands_in_for: Sequence[str] = (),
) -> None:
    """`read_on` moves the feed's watermark."""
    database.execute(
        f"""
        insert into ingest.feeds (source, topic, last_success, last_read_on, data_through, stands_in_for)
        values (%(source)s, %(topic)s, now(), %(read_on)s, ({_DATA_THROUGH.get(topic, "null")}), %(others)s)
        on conflict (source, topic) do update set
            last_success = now(),
            last_read_on = coalesce(excluded.last_read_on, feeds.last_read_on),
            data_through = excluded.data_through,
            stands_in_for = excluded.stands_in_for,
            is_standby = false,
            last_error = null
        """,
        {"source": source, "topic": topic, "read_on": read_on, "others": ", ".join(stands_in_for) or None},
    )


def stand_by(database: Database, topic: str, sources: Sequence[str]) -> None:
    database.execute(
        """
        update ingest.feeds set is_standby = true
        where topic = %(topic)s and source = any(%(sources)s::text[])
        """,
        {"topic": topic, "sources": list(sources)},
    )


def record_failure(database: Database, source: str, topic: str, error: str) -> None:
    database.execute(
        """
        insert into ingest.feeds (source, topic, last_error) values (%(source)s, %(topic)s, %(error)s)
        on conflict (source, topic) do update set last_error = excluded.last_error, is_standby = false
        """,
        {"source": source, "topic": topic, "error": error},
    )


def retire_feeds(database: Database, topic: str, enabled: Sequence[str]) -> None:
    """A source that is switched off cannot be stale."""
    database.execute(
        """
        update ingest.feeds set is_standby = true
        where topic = %(topic)s and source <> all(%(enabled)s::text[])
        """,
        {"topic": topic, "enabled": list(enabled)},
    )


def last_night(database: Database, topic: str) -> date | None:
    """The newest day on which a nightly run read the topic, from any source."""
    query = "select max(last_read_on) from ingest.feeds where topic = %(topic)s and not is_standby"
    day: date | None = database.value(query, {"topic": topic})
    return day
