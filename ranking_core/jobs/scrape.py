"""Scraping: which days each topic needs, and which source gets to supply it."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from ranking_core.errors import InputError, SourceError, SourceUnavailableError
from ranking_core.jobs.clock import Clock, clock_for
from ranking_core.jobs.harvest import Harvest
from ranking_core.jobs.pages import RECENT
from ranking_core.jobs.session import open_database
from ranking_core.leagues import LEAGUES, NBA, League, Sport, nba
from ranking_core.leagues.evidence import CRICKET_YEARS_BEFORE
from ranking_core.settings import Settings
from ranking_core.sources import source_named
from ranking_core.sources.client import Client
from ranking_core.sources.feed import Feed, Need, Source, Topic
from ranking_core.store import schedule, watermarks
from ranking_core.store.database import Database
from ranking_core.store.loading import IMPORT, Tally
from ranking_core.store.pace import HostLedger

log = logging.getLogger(__name__)

TOPICS: dict[Sport, tuple[Topic, ...]] = {
    "nba": ("scores", "futures", "injuries", "box_scores", "lines"),
    "cricket": ("matches", "hosts"),
}
UNDATED: tuple[Topic, ...] = ("futures", "injuries")
"""A source gives only today's, so these cannot be fetched for another date."""
CRICKET_YEARS_OF_DEPTH = 12
"""After the years that every method needs, a new install fetches up to this many, for `power`."""


def scrape_night(
    settings: Settings,
    topic: Topic,
    as_of: date | None = None,
    leagues: Sequence[League] | None = None,
    in_depth: bool = False,
) -> Tally:
    """Brings one topic up to date from its watermarks. `in_depth` reaches further back in cricket."""
    clock = clock_for(settings, as_of)
    if topic in UNDATED and not clock.is_live:
        log.info(
            "%s: not fetched, because they would be today's and this run is as of %s", topic, clock.as_of
        )
        return Tally()
    if topic in TOPICS["nba"]:
        season = NBA.season_of(clock.as_of)
        need = Need(clock.today, NBA.first_day(season - 1), NBA.last_day(season), (NBA,))
    else:
        cricket = [league for league in leagues or LEAGUES.values() if league.sport == "cricket"]
        window_start = date(clock.as_of.year - CRICKET_YEARS_BEFORE, 1, 1)
        need = Need(clock.today, window_start, clock.as_of, tuple(cricket))
        if in_depth:
            depth_start = date(clock.as_of.year - CRICKET_YEARS_OF_DEPTH, 1, 1)
            need = replace(need, first=depth_start, last=window_start - timedelta(days=1))
    with open_database(settings) as database:
        tally = _scrape(database, settings, topic, need, clock, is_nightly=not in_depth)
        yesterday = clock.as_of - timedelta(days=1)
        if topic == "scores" and not schedule.has_games_on(database, yesterday):
            log.info("No NBA game was scheduled for %s.", yesterday)
    return tally


def scrape_span(settings: Settings, leagues: Sequence[League], first: date, last: date | None = None) -> None:
    """Fetches history. Settled pages are skipped, so running it again resumes."""
    clock = clock_for(settings)
    if last and last < clock.today:
        clock = clock_for(settings, last + timedelta(days=1))
    last = last or clock.today
    if first > last:
        raise InputError(f"The span runs backwards: {first} is after {last}.")
    failures = []
    with open_database(settings) as database:
        for sport, topics in TOPICS.items():
            chosen = tuple(league for league in leagues if league.sport == sport)
            start = max(first, nba.first_day(nba.FIRST_SEASON)) if sport == "nba" else first
            for topic in topics:
                if chosen and start <= last and topic not in UNDATED:
                    try:
                        _scrape(
                            database, settings, topic, Need(clock.today, start, last, chosen), clock, False
                        )
                    except SourceError as error:
                        failures.append(str(error))
    if failures:
        raise SourceError("\n".join(failures))


def enabled_sources(settings: Settings) -> Iterator[tuple[str, Source]]:
    """In order of preference."""
    for name in settings.sources:
        if name != IMPORT:
            source = source_named(name)
            if settings.odds_api_key or not source.key_parameter:
                yield name, source


def _scrape(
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
    is_whole = is_nightly and clock.is_live and len(need.leagues) == _league_count(need.leagues[0].sport)
    failures: dict[str, SourceError] = {}
    tally, has_succeeded = Tally(), False
    standby = [name for name, (source, _) in feeds.items() if not source.key_parameter]
    with database.lock(f"scrape {topic}"):
        for name, (source, feed) in feeds.items():
            if has_succeeded and name in standby:
                continue
            standby = [other for other in standby if other != name]
            last_read = watermarks.last_read(database, name, topic)
            first = min(need.first, last_read - RECENT) if last_read and is_nightly else need.first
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
                watermarks.record_success(database, name, topic, clock.today if is_whole else None, standby)
                log.info("%s %s: %d pages; %s", name, topic, len(harvest.pages_asked), harvest.tally)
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


def _league_count(sport: Sport) -> int:
    return sum(league.sport == sport for league in LEAGUES.values())
