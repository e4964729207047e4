"""Reads saved replies again, for after a parser is mended. It fetches nothing."""

import logging
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import groupby

import msgspec

from ranking_core.errors import SourceError
from ranking_core.jobs.ingest.pages import ParsedPage, load_readings, read_reply
from ranking_core.jobs.session import open_database
from ranking_core.settings import Settings
from ranking_core.sources import SOURCES, source_named
from ranking_core.sources.feed import Feed, Page
from ranking_core.store.database import Database
from ranking_core.store.facts.loading import LoadSummary
from ranking_core.store.ingest.replies import saved_replies

log = logging.getLogger(__name__)


def reparse_replies(
    settings: Settings, sources: Sequence[str] | None = None, since: date | None = None
) -> LoadSummary:
    """Loads the newest readable reply of each page. Raises at the end if some page has none."""
    total, unread = LoadSummary(), list[str]()
    with open_database(settings) as database:
        for name in sources or [name for name in settings.sources if name in SOURCES]:
            for feed in source_named(name).feeds:
                with database.lock(f"scrape {feed.topic}"):
                    readings = _readings(database, name, feed, since or date.min, unread)
                    for fetched_at, run in groupby(readings, key=lambda pair: pair[0]):
                        batch = [reading for _, reading in run]
                        with database.transaction():
                            total.add(load_readings(database, settings, name, batch, fetched_at))
    if unread:
        raise SourceError(f"Read {total}. {len(unread):,} pages still cannot be read. The first: {unread[0]}")
    return total


def _readings(
    database: Database, source: str, feed: Feed, since: date, unread: list[str]
) -> Iterator[tuple[datetime, ParsedPage]]:
    for replies in saved_replies(database, source, feed.topic, since):
        faults = []
        for reply in replies:
            told = msgspec.json.decode(reply.page)
            page = msgspec.convert([told[name] for name in Page._fields if name in told], Page)
            page = page._replace(lists_games_from=None)  # An old listing must not call off today's schedule.
            try:
                yield reply.fetched_at, read_reply(feed, page, reply.body)
                break
            except SourceError as error:
                faults.append(f"{source}: {error}, at {page.url}")
        else:
            unread.append(faults[0])
