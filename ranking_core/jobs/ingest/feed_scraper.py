"""Runs one feed: fetches what it plans and is not settled, and loads as it goes, so that it can resume."""

import logging
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial

import msgspec

from ranking_core.errors import SourceError
from ranking_core.jobs.context import Context
from ranking_core.jobs.ingest.listings import check_listing, check_report
from ranking_core.jobs.ingest.pages import load_pages, parse_reply
from ranking_core.jobs.ingest.retries import PageChooser
from ranking_core.jobs.progress import progress
from ranking_core.leagues import League
from ranking_core.leagues.records import OPTIONAL_TOPICS, SETTLES_AFTER
from ranking_core.sources.feed import Feed, Page, ParsedPage, ScrapeWindow, WantedGame
from ranking_core.sources.http.client import BadPageError, Client, NotFoundError
from ranking_core.store.database import Database
from ranking_core.store.facts.loading import LoadSummary
from ranking_core.store.facts.schedule import wanted_games
from ranking_core.store.ingest import watermarks
from ranking_core.store.ingest.pace import credits_left
from ranking_core.store.ingest.replies import SavedReply, save_reply

log = logging.getLogger(__name__)

LOAD_EVERY_SECONDS = 3
MOST_BAD_PAGES_IN_A_ROW = 5
"""One odd page must not hold up the rest, but a changed source should not be asked for thousands."""
MOST_BAD_FIRST_PAGES = 2
"""Of an optional topic, which the source may not serve at all."""
MOST_BLANK_PAGES_IN_A_ROW = 30
"""A page may be missing, or tell nothing. So many together mean that the source has moved or changed."""
FEWEST_ROWS_TO_JUDGE = 10


@dataclass
class FeedScraper:
    context: Context
    league: League
    """The first of its pipeline."""
    source: str
    feed: Feed
    client: Client
    now: datetime
    summary: LoadSummary = field(default_factory=LoadSummary)
    has_wanted_games: bool = False
    has_planned: bool = False
    pages_asked: set[str] = field(default_factory=set)
    replies: int = 0
    _unloaded: list[ParsedPage] = field(default_factory=list)
    _bad_pages: list[SourceError] = field(default_factory=list)
    _blank_in_a_row: list[ParsedPage] = field(default_factory=list)
    _bad_in_a_row: int = 0
    _stopped_by: SourceError | None = None

    @property
    def database(self) -> Database:
        return self.context.database

    @property
    def key(self) -> watermarks.FeedKey:
        return watermarks.FeedKey(self.league.pipeline, self.source, self.feed.topic)

    @cached_property
    def chooser(self) -> PageChooser:
        return PageChooser(self.database, self.league, self.feed.topic, self.now.date())

    def run(self, windows: Iterable[ScrapeWindow]) -> None:
        """Raises `SourceError` if any page failed, after loading all that did not."""
        if self._stopped_by:  # A source that has refused is not asked for something else.
            raise self._stopped_by
        for window in windows:
            while pages := self._unread(window, self._plan(window)):
                try:
                    self._fetch_all(window, deque(pages))
                except SourceError as error:
                    self._stopped_by = error
                    self._load()
                    raise
                self._unloaded += self._blank_in_a_row
                self._blank_in_a_row = []
                self._load()
        if self._bad_pages:
            first, *others = self._bad_pages
            raise type(first)(f"{first} (and {len(others)} more pages)" if others else str(first))

    def _plan(self, window: ScrapeWindow) -> list[Page]:
        rows = wanted_games(
            self.database,
            self.feed.topic,
            leagues=[league.name for league in window.leagues],
            source=self.source,
            first=window.first,
            last=window.last,
            today=window.today,
            recent=min(
                min(window.today, window.last_read or window.today) - SETTLES_AFTER, window.reread_from
            ),
            gaps_only_before=window.gaps_only_before,
        )
        games = tuple(WantedGame(**row._asdict()) for row in rows)
        pages = list(self.feed.plan(replace(window, games=games, unread=partial(self._unread, window))))
        self.has_wanted_games |= bool(games)
        self.has_planned |= bool(pages)
        return pages

    def _unread(self, window: ScrapeWindow, pages: list[Page]) -> list[Page]:
        return self.chooser.due([page for page in pages if page.url not in self.pages_asked], window)

    def _fetch_all(self, window: ScrapeWindow, pages: deque[Page]) -> None:
        load_at = time.monotonic() + LOAD_EVERY_SECONDS
        with progress(" ".join(self.key), len(pages)) as advance:
            while pages:
                page = pages.popleft()
                if page.url in self.pages_asked:
                    continue
                self.pages_asked.add(page.url)
                if parsed := self._read(window, page):
                    self._keep(parsed)
                    further = self._unread(window, parsed.further_pages) if parsed.further_pages else []
                    pages.extendleft(reversed(further))
                self._bad_in_a_row = 0 if parsed else self._bad_in_a_row + 1
                is_untried = self.feed.topic in OPTIONAL_TOPICS and not self.replies
                if self._bad_in_a_row == (MOST_BAD_FIRST_PAGES if is_untried else MOST_BAD_PAGES_IN_A_ROW):
                    raise self._bad_pages[-self._bad_in_a_row]
                # An archive's file is a season: it is loaded, and judged, by itself.
                if time.monotonic() > load_at or self.client.source.is_archive:
                    self._load()
                    load_at = time.monotonic() + LOAD_EVERY_SECONDS
                advance()

    def _keep(self, parsed: ParsedPage) -> None:
        """Blank pages of past days wait until the source is seen to work, so that a fault settles none."""
        is_blank = parsed.is_missing or not self.feed.is_answer(parsed.records)
        if not is_blank:
            self._unloaded += [*self._blank_in_a_row, parsed]
            self._blank_in_a_row = []
        elif parsed.page.through >= self.now.date() or parsed.page.url in self.chooser.retried:
            self._unloaded.append(parsed)
        else:
            self._blank_in_a_row.append(parsed)
        if len(self._blank_in_a_row) == MOST_BLANK_PAGES_IN_A_ROW:
            raise SourceError(
                f"{MOST_BLANK_PAGES_IN_A_ROW} pages in a row are missing or tell nothing, "
                f"the last at {parsed.page.url}"
            )

    def _read(self, window: ScrapeWindow, page: Page) -> ParsedPage | None:
        """None for a page that is bad by itself. A refusal or a lost connection ends the scrape."""
        body = None
        try:
            body = self._fetch(page)
            told = msgspec.json.encode(page._asdict()).decode()
            reply_id = save_reply(self.database, self.key, SavedReply(page.url, told, self.now, body))
            parsed = parse_reply(self.feed, page, body, self.league, reply_id)
            check_listing(self.database, self.league, self.key, parsed, self.now.date(), window.is_forced)
            if self.feed.topic == "injuries":
                check_report(self.database, self.league, parsed)
        except SourceError as error:
            if isinstance(error, NotFoundError) and page.may_be_missing:
                return ParsedPage(page._replace(lists_games_from=None), [], [], is_missing=True)
            placed = type(error)(f"{error}, at {page.url}")
            if body is None and not isinstance(error, BadPageError):
                raise placed from None
            log.warning("%s: %s", self.source, placed)
            self._bad_pages.append(placed)
            return None
        self.replies += 1
        return parsed

    def _fetch(self, page: Page) -> bytes:
        if not page.credits:
            return self.client.fetch(page.url)
        left = credits_left(self.database, self.now.date()).get(self.source, page.credits)
        if left < page.credits:
            raise SourceError(
                f"it was not asked: {left} credits are left until next month, and a call takes "
                f"{page.credits} (after a change of key or plan, run `rankings check-sources`)"
            )
        body = self.client.fetch(page.url)
        watermarks.mark_read(self.database, self.feed.topic, [page.url], self.now.date())  # It is paid for.
        return body

    def _load(self) -> None:
        """The rows and their watermarks are committed together."""
        parsed_pages, self._unloaded = self._unloaded, []
        if not parsed_pages:
            return
        with self.database.transaction():
            summary = load_pages(self.context, self.league, self.source, parsed_pages, self.now)
            if fault := _fault_in(summary):
                self._bad_pages.append(SourceError(f"{fault}, at {parsed_pages[0].page.url}"))
            else:
                read = [parsed.page.url for parsed in parsed_pages if parsed.can_settle]
                watermarks.mark_read(
                    self.database, self.feed.topic, read, self.now.date(), self.chooser.retried
                )
        self.summary.add(summary)


def _fault_in(summary: LoadSummary) -> str | None:
    """Where most rows fail their checks, it is the source that has changed."""
    for table, rows in summary.read.items():
        if rows >= FEWEST_ROWS_TO_JUDGE and summary.refused[table] > rows / 2:
            return f"{summary.refused[table]:,} of {rows:,} rows were set aside: {summary.rejects[-1].reason}"
    return None
