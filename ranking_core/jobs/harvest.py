"""Runs one feed: fetches what it plans and is not settled, and loads as it goes, so that it can resume."""

import logging
import time
from collections import deque
from dataclasses import dataclass, field, replace
from datetime import datetime

import msgspec

from ranking_core.errors import SourceError
from ranking_core.jobs.pages import Reading, check_listing, check_report, load_readings, read_reply
from ranking_core.jobs.progress import progress
from ranking_core.settings import Settings
from ranking_core.sources.client import BadPageError, Client, NotFoundError
from ranking_core.sources.feed import SETTLES_AFTER, Feed, Need, Page, Wanted
from ranking_core.store import watermarks
from ranking_core.store.database import Database
from ranking_core.store.loading import Tally
from ranking_core.store.replies import SavedReply, save_reply
from ranking_core.store.schedule import open_games

log = logging.getLogger(__name__)

LOAD_EVERY_SECONDS = 3
MOST_BAD_PAGES_IN_A_ROW = 5
"""One odd page must not hold up the rest, but a changed source should not be asked for thousands."""


@dataclass
class Harvest:
    database: Database
    settings: Settings
    source: str
    feed: Feed
    client: Client
    now: datetime
    tally: Tally = field(default_factory=Tally)
    pages_asked: set[str] = field(default_factory=set)
    replies: int = 0
    _unloaded: list[Reading] = field(default_factory=list)
    _bad_pages: list[SourceError] = field(default_factory=list)

    def run(self, need: Need) -> None:
        """Raises `SourceError` if any page failed, after loading all that did not."""
        while pages := self._unsettled_pages(need):
            try:
                self._fetch_all(deque(pages))
            except SourceError:
                self._load()
                raise
            self._load()
        if self._bad_pages:
            first, *others = self._bad_pages
            raise type(first)(f"{first} (and {len(others)} more pages)" if others else str(first))

    def _unsettled_pages(self, need: Need) -> list[Page]:
        recent = min(need.today, need.last_read or need.today) - SETTLES_AFTER
        leagues = [league.name for league in need.leagues]
        rows = watermarks.wanted_games(
            self.database, self.feed.topic, leagues, need.first, need.last, need.today, recent
        )
        games = [Wanted(*row) for row in rows]
        # A feed may plan for only some games at a time, so those with nothing left to ask are taken away.
        while True:
            planned = list(self.feed.plan(replace(need, games=tuple(games))))
            if pages := self._unsettled(planned):
                return pages
            done = {page.context.get("game_id") for page in planned}
            if not any(game.game_id in done for game in games):
                return []
            games = [game for game in games if game.game_id not in done]

    def _unsettled(self, pages: list[Page]) -> list[Page]:
        read_on = watermarks.days_read(self.database, self.feed.topic, [page.url for page in pages])
        has_listings = any(page.lists_games_from for page in pages)
        open_days = {game.game_date for game in open_games(self.database)} if has_listings else set()

        def is_settled(page: Page) -> bool:
            first = page.lists_games_from
            has_open_game = first is not None and any(first <= day <= page.through for day in open_days)
            return (
                page.url in read_on and read_on[page.url] > page.through + SETTLES_AFTER and not has_open_game
            )

        return [page for page in pages if page.url not in self.pages_asked and not is_settled(page)]

    def _fetch_all(self, pages: deque[Page]) -> None:
        load_at, bad_in_a_row = time.monotonic() + LOAD_EVERY_SECONDS, 0
        with progress(f"{self.source} {self.feed.topic}", len(pages)) as advance:
            while pages:
                page = pages.popleft()
                if page.url in self.pages_asked:
                    continue
                self.pages_asked.add(page.url)
                if reading := self._read(page):
                    self._unloaded.append(reading)
                    pages.extendleft(
                        reversed(self._unsettled(reading.further_pages) if reading.further_pages else [])
                    )
                bad_in_a_row = 0 if reading else bad_in_a_row + 1
                if bad_in_a_row == MOST_BAD_PAGES_IN_A_ROW:
                    raise self._bad_pages[-bad_in_a_row]
                if time.monotonic() > load_at:
                    self._load()
                    load_at = time.monotonic() + LOAD_EVERY_SECONDS
                advance()

    def _read(self, page: Page) -> Reading | None:
        """None for a page that is bad by itself. A refusal or a lost connection ends the harvest."""
        body = None
        try:
            body = self.client.fetch(page.url)
            told = msgspec.json.encode(page._asdict()).decode()
            save_reply(
                self.database, SavedReply(self.source, self.feed.topic, page.url, told, self.now, body)
            )
            reading = read_reply(self.feed, page, body)
            check_listing(self.database, reading, self.now)
            if self.feed.topic == "injuries":
                check_report(self.database, reading)
        except SourceError as error:
            if isinstance(error, NotFoundError) and page.may_be_missing:
                return Reading(page._replace(lists_games_from=None), [], [])
            placed = type(error)(f"{error}, at {page.url}")
            if body is None and not isinstance(error, BadPageError):
                raise placed from None
            log.warning("%s: %s", self.source, placed)
            self._bad_pages.append(placed)
            return None
        self.replies += 1
        return reading

    def _load(self) -> None:
        """The rows and their watermarks are committed together."""
        readings, self._unloaded = self._unloaded, []
        if readings:
            # A page that leads to others stays unsettled, or an interrupted scrape would never reach them.
            read = [reading.page.url for reading in readings if not reading.further_pages]
            with self.database.transaction():
                self.tally.add(load_readings(self.database, self.settings, self.source, readings, self.now))
                watermarks.mark_read(self.database, self.feed.topic, read, self.now.date())
