"""Which source supplies a topic: an archive the past, and the rest the first one that does not fail."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

from ranking_core.errors import SourceError, SourceUnavailableError
from ranking_core.jobs.clock import Clock
from ranking_core.jobs.context import Context
from ranking_core.jobs.ingest import gaps
from ranking_core.jobs.ingest.feed_scraper import FeedScraper
from ranking_core.leagues import shipped
from ranking_core.leagues.records import OPTIONAL_TOPICS, SETTLES_AFTER, Topic
from ranking_core.settings import Settings
from ranking_core.sources import source_named
from ranking_core.sources.feed import ScrapeWindow, Source
from ranking_core.sources.http.client import Client
from ranking_core.store.claims.origin import IMPORT
from ranking_core.store.database import Database
from ranking_core.store.facts.loading import LoadSummary, refresh_statistics
from ranking_core.store.ingest import watermarks
from ranking_core.store.ingest.pace import ServerLedger

log = logging.getLogger(__name__)

REASONS_SHOWN = 3
LISTINGS = ("scores", "matches")
REREAD_EVERY = timedelta(days=7)
"""Recent listings are read again this often, and on the night after any in which a result was revised."""


def enabled_sources(settings: Settings) -> Iterator[tuple[str, Source]]:
    """In order of preference."""
    for name in settings.sources:
        if name != IMPORT:
            source = source_named(name)
            if settings.odds_api_key or not source.key_parameter:
                yield name, source


def client_for(context: Context, name: str) -> Client:
    ledger = ServerLedger(context.database, name, context.clock.today, context.settings.mirror)
    return Client(source_named(name), ledger, context.settings)


def scrape_topic(context: Context, topic: Topic, window: ScrapeWindow, is_nightly: bool) -> LoadSummary:
    """Raises `SourceError` if no source could do it. A source that the user has a key for is always asked."""
    league = window.league
    with ExitStack() as stack:
        stack.enter_context(context.database.lock(f"scrape {league.pipeline} {topic}"))
        scrapers = [
            FeedScraper(
                context, league, name, feed, stack.enter_context(client_for(context, name)), context.clock.now
            )
            for name, source in enabled_sources(context.settings)
            for feed in source.feeds
            if feed.topic == topic and topic in league.sources.get(name, {}).get("topics", ())
        ]
        names = [scraper.source for scraper in scrapers]
        watermarks.stand_by_all_but(context.database, league.pipeline, topic, names)
        if not scrapers:
            log.info("%s %s: no source that has them is switched on", league.pipeline, topic)
            return LoadSummary()
        return _Fallback(context.database, context.clock, topic, window, is_nightly, scrapers).run()


@dataclass
class _Fallback:
    database: Database
    clock: Clock
    topic: Topic
    window: ScrapeWindow
    is_nightly: bool
    scrapers: list[FeedScraper]
    failures: dict[str, SourceError] = field(default_factory=dict)
    succeeded: list[str] = field(default_factory=list)
    summary: LoadSummary = field(default_factory=LoadSummary)

    @cached_property
    def last_night(self) -> date | None:
        return watermarks.last_night(self.database, self.window.league.pipeline)

    @property
    def is_current(self) -> bool:
        """Whether the run is about the present. One about the past says nothing of a source's freshness."""
        return self.clock.is_live and (self.last_night or date.min) <= self.clock.today <= self.window.last

    def run(self) -> LoadSummary:
        for scraper in self.scrapers:
            if scraper.client.source.is_archive:
                self._load_history(scraper)
        is_done, asked = False, []
        for scraper in self.scrapers:
            if not is_done or scraper.client.source.key_parameter:
                asked.append(scraper.source)
                is_done = self._bring_up_to_date(scraper, is_done) or is_done
        pipeline = self.window.league.pipeline
        self._record_duties(asked)
        self._report()
        if self.failures and not self.succeeded and self.topic not in OPTIONAL_TOPICS:
            may_heal = any(isinstance(error, SourceUnavailableError) for error in self.failures.values())
            causes = "; ".join(f"{name}: {error}" for name, error in self.failures.items())
            raise (SourceUnavailableError if may_heal else SourceError)(
                f"Could not scrape {self.topic} for {pipeline}. {causes}"
            )
        return self.summary

    def _record_duties(self, asked: list[str]) -> None:
        """Of several that failed, the first answers for it. The others were only standing in."""
        failed = [s for s in self.scrapers if s.source in self.failures and not s.client.source.key_parameter]
        on_duty = {*asked, *self.failures} - {scraper.source for scraper in failed[1:]}
        if self.topic in OPTIONAL_TOPICS:  # Nobody answers for it, so its failure is no problem.
            on_duty -= self.failures.keys()
        if self.is_current or self.failures or not self.last_night:
            watermarks.stand_by_all_but(self.database, self.window.league.pipeline, self.topic, on_duty)
        for scraper in self.scrapers:
            if self.is_current and not scraper.pages_asked and scraper.source not in self.failures:
                patience = SETTLES_AFTER if scraper.source in on_duty else timedelta()
                watermarks.expire_error(self.database, scraper.key, self.clock.today - patience)

    def _load_history(self, archive: FeedScraper) -> None:
        with self._recording_failure(archive):
            archive.run(gaps.history_gaps(self.database, self.topic, self.window))
            refresh_statistics(self.database, archive.summary)
            if archive.pages_asked:
                watermarks.record_success(self.database, archive.key, self.is_current)
            if self.topic == "box_scores" and self.is_nightly:  # Last season needs no call for each game.
                this_season = archive.league.first_day(archive.league.season_of(self.clock.as_of))
                self.window = replace(self.window, gaps_only_before=this_season)

    def _bring_up_to_date(self, scraper: FeedScraper, is_done: bool) -> bool:
        """Says whether the next source can be spared."""
        name, source = scraper.source, scraper.client.source
        failed = [] if is_done else [other for other in self.failures if other != name]
        state = watermarks.state_of(self.database, scraper.key)
        window = replace(self.window, last_read=state.last_read_on)
        rereads = self.topic in LISTINGS and self.is_nightly and self.is_current
        is_reread_due = rereads and (state.reread_due_on or date.max) <= self.clock.today
        if is_reread_due:
            window = gaps.with_recent_listings(window)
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
            if rereads and (is_reread_due or scraper.summary.has_revised or not state.reread_due_on):
                pause = gaps.ONE_DAY if scraper.summary.has_revised else REREAD_EVERY
                watermarks.plan_reread(self.database, scraper.key, self.clock.today + pause)
            return not (
                source.is_archive and self.topic == "scores" and gaps.shortfalls(self.database, window)
            )
        return False

    def _is_preferred(self, name: str, other: str) -> bool:
        names = [scraper.source for scraper in self.scrapers]
        return names.index(name) < names.index(other)

    def _record_success(self, scraper: FeedScraper, stands_in_for: list[str]) -> None:
        self.succeeded.append(scraper.source)
        if scraper.pages_asked:  # Asking for nothing says nothing of its health.
            together = {league for league in shipped().values() if league.pipeline == scraper.key.pipeline}
            moves_watermark = self.is_nightly and self.is_current and together <= set(self.window.leagues)
            read_on = self.clock.today if moves_watermark else None
            watermarks.record_success(self.database, scraper.key, self.is_current, read_on, stands_in_for)
        if stands_in_for:
            drawback = scraper.client.source.drawback
            self.summary.notices.append(
                f"{scraper.source} stood in for {' and '.join(stands_in_for)} with {self.topic}"
                + (f": {drawback}" if drawback else "")
            )

    @contextmanager
    def _recording_failure(self, scraper: FeedScraper) -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            if scraper.source not in self.failures:
                self.summary.notices.append(f"{scraper.source} {self.topic} failed: {error}")
            watermarks.record_failure(
                self.database, scraper.key, str(error), self.clock.today, self.is_current
            )
            self.failures[scraper.source] = error

    def _report(self) -> None:
        for scraper in self.scrapers:
            self.summary.add(scraper.summary)
            if scraper.summary.read or scraper.source in self.succeeded:
                log.info("%s: %s %s: %d pages; %s", *scraper.key, len(scraper.pages_asked), scraper.summary)
            if rejects := scraper.summary.rejects:
                reasons = list(dict.fromkeys(reject.reason[:200] for reject in rejects))[:REASONS_SHOWN]
                self.summary.notices.append(
                    f"{scraper.source}: {len(rejects):,} set aside: {'; '.join(reasons)}"
                )
        refresh_statistics(self.database, self.summary)
        for notice in self.summary.notices:
            log.warning("%s", notice)


def _check_silence(scraper: FeedScraper, is_stand_in: bool) -> None:
    """A source that gave nothing must not pass for one that had nothing new."""
    source, topic = scraper.client.source, scraper.feed.topic
    if source.is_archive:
        return  # It is judged by what it has left stored.
    if is_stand_in and scraper.pages_asked and not scraper.replies:
        raise SourceError("it has none of the pages")
    is_paid_for = source.key_parameter and scraper.has_planned and not scraper.pages_asked
    if is_paid_for and (error := watermarks.state_of(scraper.database, scraper.key).last_error):
        raise SourceError(error)
    # A game's page is addressed by an id from the schedule.
    lacks_ids = topic in ("box_scores", "lines") and scraper.has_wanted_games and not scraper.has_planned
    scores = scraper.key._replace(topic="scores")
    if lacks_ids and (error := watermarks.state_of(scraper.database, scores).last_error):
        raise SourceError(f"it has not listed the games ({error})")
