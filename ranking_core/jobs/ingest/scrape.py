"""Scraping: which days each topic needs, on a night and for a span of history."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from ranking_core.errors import SourceError
from ranking_core.jobs.clock import check_span, clock_for
from ranking_core.jobs.ingest import gaps
from ranking_core.jobs.ingest.fallback import scrape_topic
from ranking_core.jobs.session import open_database
from ranking_core.leagues import LEAGUES, League, Sport, nba
from ranking_core.leagues.evidence import CRICKET_YEARS_BEFORE
from ranking_core.leagues.records import Topic
from ranking_core.settings import Settings
from ranking_core.sources.feed import ScrapeWindow
from ranking_core.store.database import Database
from ranking_core.store.facts import schedule
from ranking_core.store.facts.coverage import new_nations
from ranking_core.store.facts.loading import LoadSummary

log = logging.getLogger(__name__)

TOPICS: dict[Sport, tuple[Topic, ...]] = {
    "basketball": ("scores", "futures", "injuries", "box_scores", "lines"),
    "cricket": ("matches", "hosts"),
}
UNDATED: tuple[Topic, ...] = ("futures", "injuries")
"""A source gives only today's, so these cannot be fetched for another date."""


def scrape_night(
    settings: Settings,
    topic: Topic,
    as_of: date | None = None,
    leagues: Sequence[League] | None = None,
    in_depth: bool = False,
) -> LoadSummary:
    """Brings one topic up to date from its watermarks. `in_depth` reaches further back in cricket."""
    clock = clock_for(settings, as_of)
    if topic in UNDATED and not clock.is_live:
        log.info(
            "%s: not fetched, because they would be today's and this run is as of %s", topic, clock.as_of
        )
        return LoadSummary()
    if topic in TOPICS["basketball"]:
        window = gaps.nightly_window(settings, topic, clock.today, clock.as_of)
    else:
        cricket = [league for league in leagues or LEAGUES.values() if league.sport == "cricket"]
        window_start = date(clock.as_of.year - CRICKET_YEARS_BEFORE, 1, 1)
        window = ScrapeWindow(clock.today, window_start, clock.as_of, tuple(cricket))
        if in_depth:
            depth_start = date(clock.as_of.year - gaps.CRICKET_YEARS_OF_DEPTH, 1, 1)
            window = replace(window, first=depth_start, last=window_start - timedelta(days=1))
    with open_database(settings) as database:
        tally = scrape_topic(database, settings, topic, window, clock, is_nightly=not in_depth)
        for notice in _notices(database, topic, window):
            log.warning("%s", notice)
            tally.notices.append(notice)
        yesterday = clock.as_of - timedelta(days=1)
        if topic == "scores" and not schedule.has_games_on(database, yesterday):
            log.info("No NBA game was scheduled for %s.", yesterday)
    return tally


def _notices(database: Database, topic: Topic, window: ScrapeWindow) -> list[str]:
    """What the stored data says after a scrape."""
    if topic == "matches":
        return gaps.empty_years(
            database, window.leagues, window.first, min(window.today, window.last + gaps.ONE_DAY)
        )
    if topic == "hosts":  # By now the teams have their full names.
        return [f"{name} is a new nation" for name in new_nations(database)]
    return gaps.shortfalls(database, window) if topic == "scores" else []


def scrape_span(settings: Settings, leagues: Sequence[League], first: date, last: date | None = None) -> None:
    """Fetches history. Settled pages are skipped, so running it again resumes."""
    clock = clock_for(settings)
    if last and last < clock.today:  # A mirror may be replaying the morning after.
        clock = clock_for(settings, last + timedelta(days=1))
    last = last or clock.today
    check_span(first, last)
    failures = []
    with open_database(settings) as database:
        for sport, topics in TOPICS.items():
            chosen = tuple(league for league in leagues if league.sport == sport)
            start = max(first, nba.first_day(nba.FIRST_SEASON)) if sport == "basketball" else first
            window = ScrapeWindow(clock.today, start, last, chosen)
            for topic in topics:
                if chosen and start <= last and topic not in UNDATED:
                    try:
                        scrape_topic(database, settings, topic, window, clock, is_nightly=False)
                    except SourceError as error:
                        failures.append(str(error))
    if failures:
        raise SourceError("\n".join(failures))
