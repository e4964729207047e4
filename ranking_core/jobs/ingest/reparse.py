"""Reads saved replies again, for after a parser is mended. It fetches nothing."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import groupby, product

import msgspec

from ranking_core.errors import SourceError
from ranking_core.jobs.context import Context
from ranking_core.jobs.graph import pipelines_of
from ranking_core.jobs.health.checks import check_data
from ranking_core.jobs.ingest.pages import load_pages, parse_reply
from ranking_core.leagues import League
from ranking_core.sources import SOURCES, source_named
from ranking_core.sources.feed import Feed, Page, ParsedPage
from ranking_core.store.facts.loading import LoadSummary
from ranking_core.store.ingest.replies import SavedReply, saved_replies
from ranking_core.store.ingest.watermarks import FeedKey


def reparse_replies(
    context: Context, sources: Sequence[str] | None = None, since: date | None = None
) -> LoadSummary:
    """Loads the newest readable reply of each page. Raises at the end if some page has none."""
    database, total, unread = context.database, LoadSummary(), list[str]()
    names = sources or [name for name in context.settings.sources if name in SOURCES]
    for pipeline, name in product(pipelines_of(context.settings.leagues), names):
        league = pipeline.leagues[0]
        for feed in source_named(name).feeds:
            with database.lock(f"scrape {pipeline.name} {feed.topic}"):
                replies = saved_replies(database, FeedKey(pipeline.name, name, feed.topic), since or date.min)
                pages = _newest_readable(replies, name, feed, league, unread)
                for fetched_at, run in groupby(pages, key=lambda pair: pair[0]):
                    batch = [page for _, page in run]
                    with database.transaction():
                        total.add(load_pages(context, league, name, batch, fetched_at))
    check_data(context, context.settings.leagues)
    if unread:
        raise SourceError(f"Read {total}. {len(unread):,} pages still cannot be read. The first: {unread[0]}")
    return total


def _newest_readable(
    by_page: Iterator[list[SavedReply]], source: str, feed: Feed, league: League, unread: list[str]
) -> Iterator[tuple[datetime, ParsedPage]]:
    for replies in by_page:
        faults = []
        for reply in replies:
            told = msgspec.json.decode(reply.page)
            page = msgspec.convert([told[name] for name in Page._fields if name in told], Page)
            page = page._replace(lists_games_from=None)  # An old listing must not withdraw what came later.
            try:
                yield reply.fetched_at, parse_reply(feed, page, reply.body, league, reply.reply_id)
                break
            except SourceError as error:
                faults.append(f"{source}: {error}, at {page.url}")
        else:
            unread.append(faults[0])
