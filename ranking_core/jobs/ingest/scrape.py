"""Scraping: which days each topic needs, on a night and for a span of history."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from ranking_core.errors import SourceError
from ranking_core.jobs.clock import check_span
from ranking_core.jobs.context import Context
from ranking_core.jobs.graph import pipelines_of
from ranking_core.jobs.health.checks import check_data
from ranking_core.jobs.ingest import gaps
from ranking_core.jobs.ingest.fallback import scrape_topic
from ranking_core.jobs.ingest.preference import follow_preference
from ranking_core.leagues import League
from ranking_core.leagues.records import UNDATED_TOPICS, Topic
from ranking_core.sources.feed import ScrapeWindow
from ranking_core.store.database import Database
from ranking_core.store.facts import schedule
from ranking_core.store.facts.coverage import new_nations
from ranking_core.store.facts.loading import LoadSummary
from ranking_core.store.health import problems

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
    window = _nightly_window(context, leagues, topic, reaches_back)
    summary = _scrape(context, topic, window, is_nightly=not reaches_back)
    for notice in _notices(database, topic, window):
        log.warning("%s", notice)
        summary.notices.append(notice)
    yesterday = clock.as_of - gaps.ONE_DAY
    if topic == "scores" and not schedule.has_games_on(database, league, yesterday):
        log.info("%s: no source lists a game on %s.", league.title, yesterday)
    return summary


def _nightly_window(
    context: Context, leagues: Sequence[League], topic: Topic, reaches_back: bool = False
) -> ScrapeWindow:
    clock = context.clock
    if leagues[0].sport == "cricket":
        return gaps.cricket_window(leagues, clock.today, clock.as_of, reaches_back)
    return gaps.nightly_window(leagues[0], topic, clock.today, clock.as_of, context.settings.past_seasons)


def _scrape(context: Context, topic: Topic, window: ScrapeWindow, is_nightly: bool) -> LoadSummary:
    """The open problems say what to ask for again, and are brought up to date with whatever came."""
    follow_preference(context)
    check_data(context, window.leagues, only_if_changed=True)
    window = replace(window, doubts=problems.doubts(context.database, window.leagues, topic))
    try:
        return scrape_topic(context, topic, window, is_nightly)
    finally:
        if not context.database.connection.closed:
            check_data(context, window.leagues, only_if_changed=topic not in ("scores", "matches"))


def _notices(database: Database, topic: Topic, window: ScrapeWindow) -> list[str]:
    """What the stored data says after a scrape."""
    if topic == "matches":
        until = min(window.today, window.last + gaps.ONE_DAY)
        empty = gaps.empty_years(database, window.leagues, window.first, until)
        by_league = groupby(empty, lambda pair: pair[0])
        return [
            f"{name} has no match of {', '.join(str(year) for _, year in its)}" for name, its in by_league
        ]
    if topic == "hosts":  # By now the teams have their full names.
        return [f"{name} is a new nation" for name in new_nations(database)]
    return gaps.shortfalls(database, window) if topic == "scores" else []


def scrape_span(
    context: Context, leagues: Sequence[League], first: date, last: date | None = None, refetch: bool = False
) -> LoadSummary:
    """Fetches history. Settled pages are skipped, so running it again resumes, unless it is to `refetch`."""
    context.clock.refuse_future(first, last)
    if last and last < context.clock.today:  # A mirror may be replaying the morning after.
        context = context.on(last + gaps.ONE_DAY)
    last = last or context.clock.today
    check_span(first, last)

    def window_of(its_leagues: tuple[League, ...], _topic: Topic) -> ScrapeWindow:
        start = max(first, min(league.first_day(league.calendar.first_season) for league in its_leagues))
        window = ScrapeWindow(context.clock.today, start, last, its_leagues)
        return replace(window, reread_from=start, is_forced=True) if refetch else window

    return _scrape_dated_topics(context, leagues, window_of)


def refetch_problems(context: Context, leagues: Sequence[League]) -> LoadSummary:
    """Asks now for all that the nights would ask for again: what has a problem, and the season's scores."""

    def window_of(its_leagues: tuple[League, ...], topic: Topic) -> ScrapeWindow:
        window = replace(_nightly_window(context, its_leagues, topic), is_forced=True)
        if topic in ("scores", "matches"):
            window = gaps.with_recent_listings(window)
        doubts = problems.doubts(context.database, its_leagues, topic) if topic == "matches" else []
        return replace(window, first=min([window.first, *(first for first, _ in doubts)]))

    check_data(context, leagues)
    return _scrape_dated_topics(context, leagues, window_of)


def _scrape_dated_topics(
    context: Context,
    leagues: Sequence[League],
    window_of: Callable[[tuple[League, ...], Topic], ScrapeWindow],
) -> LoadSummary:
    total, failures = LoadSummary(), []
    for pipeline in pipelines_of(leagues):
        topics = dict.fromkeys(topic for step in pipeline.steps for topic in step.topics)
        if not topics:
            log.info("%s has no sources. `rankings import` loads its games.", pipeline.name)
        for topic in topics:
            window = window_of(pipeline.leagues, topic)
            if window.first <= window.last and topic not in UNDATED_TOPICS:
                try:
                    total.add(_scrape(context, topic, window, is_nightly=False))
                except SourceError as error:
                    failures.append(str(error))
    if failures:
        raise SourceError("\n".join(failures))
    return total
