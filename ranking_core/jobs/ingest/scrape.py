"""Scraping: which days each topic needs, on a night and for a span of history."""

import logging
from collections.abc import Sequence
from datetime import date

from ranking_core.errors import SourceError
from ranking_core.jobs.clock import check_span
from ranking_core.jobs.context import Context
from ranking_core.jobs.graph import pipelines_of
from ranking_core.jobs.ingest import gaps
from ranking_core.jobs.ingest.fallback import scrape_topic
from ranking_core.leagues import League
from ranking_core.leagues.records import UNDATED_TOPICS, Topic
from ranking_core.sources.feed import ScrapeWindow
from ranking_core.store.database import Database
from ranking_core.store.facts import schedule
from ranking_core.store.facts.coverage import new_nations
from ranking_core.store.facts.loading import LoadSummary

log = logging.getLogger(__name__)


def scrape_night(
    context: Context, leagues: Sequence[League], topic: Topic, reaches_back: bool = False
) -> LoadSummary:
    """Brings one topic of one pipeline up to date from its watermarks. Only cricket `reaches_back`."""
    database, clock, league = context.database, context.clock, leagues[0]
    if topic in UNDATED_TOPICS and not clock.is_live:
        log.info(
            "%s: not fetched, because they would be today's and this run is as of %s", topic, clock.as_of
        )
        return LoadSummary()
    if league.sport == "cricket":
        window = gaps.cricket_window(leagues, clock.today, clock.as_of, reaches_back)
    else:
        window = gaps.nightly_window(league, topic, clock.today, clock.as_of, context.settings.past_seasons)
    summary = scrape_topic(context, topic, window, is_nightly=not reaches_back)
    for notice in _notices(database, topic, window):
        log.warning("%s", notice)
        summary.notices.append(notice)
    yesterday = clock.as_of - gaps.ONE_DAY
    if topic == "scores" and not schedule.has_games_on(database, league, yesterday):
        log.info("No %s game was scheduled for %s.", league.title, yesterday)
    return summary


def _notices(database: Database, topic: Topic, window: ScrapeWindow) -> list[str]:
    """What the stored data says after a scrape."""
    if topic == "matches":
        until = min(window.today, window.last + gaps.ONE_DAY)
        return gaps.empty_years(database, window.leagues, window.first, until)
    if topic == "hosts":  # By now the teams have their full names.
        return [f"{name} is a new nation" for name in new_nations(database)]
    return gaps.shortfalls(database, window) if topic == "scores" else []


def scrape_span(context: Context, leagues: Sequence[League], first: date, last: date | None = None) -> None:
    """Fetches history. Settled pages are skipped, so running it again resumes."""
    context.clock.refuse_future(first, last)
    if last and last < context.clock.today:  # A mirror may be replaying the morning after.
        context = context.on(last + gaps.ONE_DAY)
    last = last or context.clock.today
    check_span(first, last)
    failures = []
    for pipeline in pipelines_of(leagues):
        start = max(first, min(league.first_day(league.calendar.first_season) for league in pipeline.leagues))
        window = ScrapeWindow(context.clock.today, start, last, pipeline.leagues)
        topics = dict.fromkeys(topic for step in pipeline.steps for topic in step.topics)
        if not topics:
            log.info("%s has no sources. `rankings import` loads its games.", pipeline.name)
        for topic in topics:
            if start <= last and topic not in UNDATED_TOPICS:
                try:
                    scrape_topic(context, topic, window, is_nightly=False)
                except SourceError as error:
                    failures.append(str(error))
    if failures:
        raise SourceError("\n".join(failures))
