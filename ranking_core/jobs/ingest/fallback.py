"""Which source supplies a topic: an archive the past, and the rest the first one that does not fail."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace

from ranking_core.errors import SourceError, SourceUnavailableError
from ranking_core.jobs.clock import Clock
from ranking_core.jobs.ingest import gaps
from ranking_core.jobs.ingest.feed_scraper import FeedScraper
from ranking_core.leagues import LEAGUES, nba
from ranking_core.leagues.records import Topic
from ranking_core.settings import Settings
from ranking_core.sources import source_named
from ranking_core.sources.feed import SETTLES_AFTER, ScrapeWindow, Source
from ranking_core.sources.http.client import Client
from ranking_core.store.database import Database
from ranking_core.store.facts.loading import IMPORT, LoadSummary, refresh_statistics
from ranking_core.store.ingest import watermarks
from ranking_core.store.ingest.pace import ServerLedger

log = logging.getLogger(__name__)

REASONS_SHOWN = 3


def enabled_sources(settings: Settings) -> Iterator[tuple[str, Source]]:
    """In order of preference."""
    for name in settings.sources:
        if name != IMPORT:
            source = source_named(name)
            if settings.odds_api_key or not source.key_parameter:
                yield name, source


def client_for(database: Database, settings: Settings, name: str, clock: Clock) -> Client:
    return Client(source_named(name), ServerLedger(database, name, clock.today, settings.mirror), settings)


def scrape_topic(
    database: Database, settings: Settings, topic: Topic, window: ScrapeWindow, clock: Clock, is_nightly: bool
) -> LoadSummary:
    """Raises `SourceError` if no source could do it. A source that the user has a key for is always asked."""
    with ExitStack() as stack:
        scrapers = [
            FeedScraper(
                database,
                settings,
                name,
                feed,
                stack.enter_context(client_for(database, settings, name, clock)),
                clock.now,
            )
            for name, source in enabled_sources(settings)
            for feed in source.feeds
            if feed.topic == topic
        ]
        watermarks.retire_feeds(database, topic, [scraper.source for scraper in scrapers])
        if not scrapers:
            log.info("%s: no source that has them is switched on", topic)
            return LoadSummary()
        stack.enter_context(database.lock(f"scrape {topic}"))
        return _Fallback(database, topic, window, clock, is_nightly, scrapers).run()


@dataclass
class _Fallback:
    database: Database
    topic: Topic
    window: ScrapeWindow
    clock: Clock
    is_nightly: bool
    scrapers: list[FeedScraper]
    failures: dict[str, SourceError] = field(default_factory=dict)
    suppliers: list[str] = field(default_factory=list)
    tally: LoadSummary = field(default_factory=LoadSummary)

    def run(self) -> LoadSummary:
        for scraper in self.scrapers:
            if scraper.client.source.is_archive:
                self._load_history(scraper)
        is_done, spared = False, []
        for scraper in self.scrapers:
            if is_done and not scraper.client.source.key_parameter:
                spared.append(scraper.source)
            else:
                is_done = self._bring_up_to_date(scraper, is_done) or is_done
        watermarks.stand_by(self.database, self.topic, [name for name in spared if name not in self.failures])
        self._report()
        if self.failures and not self.suppliers:
            may_heal = any(isinstance(error, SourceUnavailableError) for error in self.failures.values())
            causes = "; ".join(f"{name}: {error}" for name, error in self.failures.items())
            raise (SourceUnavailableError if may_heal else SourceError)(
                f"Could not scrape {self.topic}. {causes}"
            )
        return self.tally

    def _load_history(self, archive: FeedScraper) -> None:
        with self._recording_failure(archive):
            archive.run(gaps.history_gaps(self.database, self.topic, self.window))
            refresh_statistics(self.database, archive.tally)
            if archive.pages_asked:
                watermarks.record_success(self.database, archive.source, self.topic)
            if self.topic == "box_scores" and self.is_nightly:  # Last season needs no call for each game.
                this_season = nba.first_day(nba.season_of(self.clock.as_of))
                self.window = replace(self.window, gaps_only_before=this_season)

    def _bring_up_to_date(self, scraper: FeedScraper, is_done: bool) -> bool:
        """Says whether the next source can be spared."""
        name, source = scraper.source, scraper.client.source
        failed = [] if is_done else [other for other in self.failures if other != name]
        window = replace(self.window, last_read=watermarks.last_read(self.database, name, self.topic))
        if window.last_read and self.is_nightly:
            window = replace(window, first=min(window.first, window.last_read - SETTLES_AFTER))
        with self._recording_failure(scraper):
            scraper.run(gaps.current_gaps(self.database, self.topic, window))
            _check_silence(scraper, is_stand_in=bool(failed))
            if source.is_archive:
                gaps.check_is_current(self.database, self.topic, window)
            # A source with a key is there for today's prices, and makes up for nothing in the past.
            if source.key_parameter and not scraper.has_planned:
                return False
            self._record_success(scraper, [other for other in failed if self._is_preferred(other, name)])
            return not (
                source.is_archive and self.topic == "scores" and gaps.shortfalls(self.database, window)
            )
        return False

    def _is_preferred(self, name: str, other: str) -> bool:
        names = [scraper.source for scraper in self.scrapers]
        return names.index(name) < names.index(other)

    def _record_success(self, scraper: FeedScraper, stands_in_for: list[str]) -> None:
        self.suppliers.append(scraper.source)
        if self.is_nightly or scraper.pages_asked:  # Asking for nothing says nothing of its health.
            sport = {league for league in LEAGUES.values() if league.sport == self.window.leagues[0].sport}
            moves_watermark = self.is_nightly and self.clock.is_live and set(self.window.leagues) == sport
            read_on = self.clock.today if moves_watermark else None
            watermarks.record_success(self.database, scraper.source, self.topic, read_on, stands_in_for)
        if stands_in_for:
            drawback = scraper.client.source.drawback
            self.tally.notices.append(
                f"{scraper.source} stood in for {' and '.join(stands_in_for)} with {self.topic}"
                + (f": {drawback}" if drawback else "")
            )

    @contextmanager
    def _recording_failure(self, scraper: FeedScraper) -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            if scraper.source not in self.failures:
                self.tally.notices.append(f"{scraper.source} {self.topic} failed: {error}")
            watermarks.record_failure(self.database, scraper.source, self.topic, str(error))
            self.failures[scraper.source] = error

    def _report(self) -> None:
        for scraper in self.scrapers:
            self.tally.add(scraper.tally)
            if scraper.tally.read or scraper.source in self.suppliers:
                log.info(
                    "%s %s: %d pages; %s", scraper.source, self.topic, len(scraper.pages_asked), scraper.tally
                )
            if rejects := scraper.tally.rejects:
                reasons = list(dict.fromkeys(reject.reason[:200] for reject in rejects))[:REASONS_SHOWN]
                self.tally.notices.append(
                    f"{scraper.source}: {len(rejects):,} set aside: {'; '.join(reasons)}"
                )
        refresh_statistics(self.database, self.tally)
        for notice in self.tally.notices:
            log.warning("%s", notice)


def _check_silence(scraper: FeedScraper, is_stand_in: bool) -> None:
    """A source that gave nothing must not pass for one that had nothing new."""
    source, topic = scraper.client.source, scraper.feed.topic
    if source.is_archive:
        return  # It is judged by what it has left stored.
    if is_stand_in and scraper.pages_asked and not scraper.replies:
        raise SourceError("it has none of the pages")
    is_paid_for = source.key_parameter and scraper.has_planned and not scraper.pages_asked
    if is_paid_for and (error := watermarks.last_error(scraper.database, scraper.source, topic)):
        raise SourceError(error)
    # A game's page is addressed by an id from the schedule.
    lacks_ids = topic in ("box_scores", "lines") and scraper.has_wanted_games and not scraper.has_planned
    if lacks_ids and (error := watermarks.last_error(scraper.database, scraper.source, "scores")):
        raise SourceError(f"it has not listed the games ({error})")
