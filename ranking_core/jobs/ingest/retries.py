"""Which of a feed's planned pages are fetched: those not settled, and those that the checks doubt."""

from dataclasses import dataclass, field
from datetime import date

from ranking_core.leagues import League
from ranking_core.leagues.records import SETTLES_AFTER
from ranking_core.sources.feed import Page, ScrapeWindow
from ranking_core.store.database import Database
from ranking_core.store.facts.schedule import open_games
from ranking_core.store.ingest import watermarks

FIRST_PAUSES = (1, 1, 2, 2)
"""In days, before each of a page's first retries. After those, each pause is twice the last."""
LONGEST_PAUSE = 128
MOST_RETRIES = 200
"""Of one feed in one run."""


def pause_days(retries: int) -> int:
    doublings = max(0, retries - len(FIRST_PAUSES) + 1)
    return min(FIRST_PAUSES[retries - doublings] << doublings, LONGEST_PAUSE)


@dataclass
class PageChooser:
    database: Database
    league: League
    topic: str
    today: date
    retried: set[str] = field(default_factory=set)
    """The addresses that were chosen though they had settled."""

    def due(self, pages: list[Page], window: ScrapeWindow) -> list[Page]:
        readings = watermarks.readings(self.database, self.topic, [page.url for page in pages])
        has_listings = any(page.lists_games_from for page in pages)
        open_days = (
            {game.game_date for game in open_games(self.database, self.league)} if has_listings else set()
        )
        return [
            page
            for page in pages
            if (reading := readings.get(page.url)) is None
            or not self._is_settled(page, reading.read_on, open_days)
            or self._is_asked_again(page, reading, window)
        ]

    def _is_settled(self, page: Page, read_on: date, open_days: set[date]) -> bool:
        if page.again_after_days is not None:
            return 0 <= (self.today - read_on).days < page.again_after_days
        first = page.lists_games_from
        has_open_game = first is not None and any(first <= day <= page.through for day in open_days)
        return read_on > page.through + SETTLES_AFTER and not has_open_game

    def _is_asked_again(self, page: Page, reading: watermarks.Reading, window: ScrapeWindow) -> bool:
        if page.credits:
            return False
        first = page.lists_games_from or page.tells_from or page.through
        is_doubted = any(start <= page.through and first <= end for start, end in window.doubts)
        if page.through >= window.reread_from or (is_doubted and window.is_forced):
            return True
        has_paused = (self.today - reading.read_on).days >= pause_days(reading.retries)
        if is_doubted and has_paused and len(self.retried) < MOST_RETRIES:
            self.retried.add(page.url)
        return page.url in self.retried
