"""Which source supplies a topic: the preferred one, and the next when it fails."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from ranking_core.errors import SourceError, SourceUnavailableError
from ranking_core.jobs.clock import Clock
from ranking_core.jobs.harvest import Harvest
from ranking_core.leagues import LEAGUES
from ranking_core.settings import Settings
from ranking_core.sources import source_named
from ranking_core.sources.client import Client
from ranking_core.sources.feed import SETTLES_AFTER, Feed, Need, Source, Topic
from ranking_core.store import watermarks
from ranking_core.store.database import Database
from ranking_core.store.loading import IMPORT, Tally, refresh_statistics
from ranking_core.store.pace import HostLedger

log = logging.getLogger(__name__)


def enabled_sources(settings: Settings) -> Iterator[tuple[str, Source]]:
    """In order of preference."""
    for name in settings.sources:
        if name != IMPORT:
            source = source_named(name)
            if settings.odds_api_key or not source.key_parameter:
                yield name, source


def supply(
    database: Database, settings: Settings, topic: Topic, need: Need, clock: Clock, is_nightly: bool
) -> Tally:
    """Tries each source in turn until one succeeds. A source that the user has a key for is always asked."""
    feeds: dict[str, tuple[Source, Feed]] = {
        name: (source, feed)
        for name, source in enabled_sources(settings)
        for feed in source.feeds
        if feed.topic == topic
    }
    watermarks.retire_feeds(database, topic, list(feeds))
    of_the_sport = {league for league in LEAGUES.values() if league.sport == need.leagues[0].sport}
    moves_watermark = is_nightly and clock.is_live and set(need.leagues) == of_the_sport
    failures: dict[str, SourceError] = {}
    tally, has_succeeded = Tally(), False
    standby = [name for name, (source, _) in feeds.items() if not source.key_parameter]
    with database.lock(f"scrape {topic}"):
        for name, (source, feed) in feeds.items():
            if has_succeeded and name in standby:
                continue
            standby = [other for other in standby if other != name]
            last_read = watermarks.last_read(database, name, topic)
            first = min(need.first, last_read - SETTLES_AFTER) if last_read and is_nightly else need.first
            with Client(source, HostLedger(database), settings) as client:
                harvest = Harvest(database, settings, name, feed, client, clock.now)
                try:
                    harvest.run(replace(need, first=first, last_read=last_read))
                    _check_silence(harvest, is_stand_in=bool(failures))
                except SourceError as error:
                    log.warning("%s %s failed: %s", name, topic, error)
                    watermarks.record_failure(database, name, topic, str(error))
                    failures[name] = error
            tally.add(harvest.tally)
            # A source with a key is there for today's prices, and makes up for nothing in the past.
            if name not in failures and (harvest.pages_asked or not source.key_parameter):
                has_succeeded = True
                if is_nightly or harvest.pages_asked:  # Asking for nothing says nothing of its health.
                    read_on = clock.today if moves_watermark else None
                    watermarks.record_success(database, name, topic, read_on, standby)
                log.info("%s %s: %d pages; %s", name, topic, len(harvest.pages_asked), harvest.tally)
    refresh_statistics(database, tally)
    if not feeds:
        log.info("%s: no source that has them is switched on", topic)
    if failures and not has_succeeded:
        may_heal = any(isinstance(error, SourceUnavailableError) for error in failures.values())
        causes = "; ".join(f"{name}: {error}" for name, error in failures.items())
        raise (SourceUnavailableError if may_heal else SourceError)(f"Could not scrape {topic}. {causes}")
    return tally


def _check_silence(harvest: Harvest, is_stand_in: bool) -> None:
    """A source that gave nothing must not pass for one that had nothing new."""
    if is_stand_in and harvest.pages_asked and not harvest.replies:
        raise SourceError("it has none of the pages")
    # A game's page is addressed by an id from the same source's schedule.
    is_by_game = harvest.feed.topic in ("box_scores", "lines")
    if (
        is_by_game
        and not harvest.pages_asked
        and watermarks.is_failing(harvest.database, harvest.source, "scores")
    ):
        raise SourceError("it has not listed the games")
