"""What is published, and whether the service is well. Light to import."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ranking_core.errors import RankingsError
from ranking_core.jobs.context import Context
from ranking_core.jobs.health.checks import check_data
from ranking_core.jobs.health.summary import sentences
from ranking_core.leagues import League
from ranking_core.leagues.records import OPTIONAL_TOPICS
from ranking_core.local.disk import disk_problems
from ranking_core.store.admin import instance
from ranking_core.store.database import Database
from ranking_core.store.facts import coverage
from ranking_core.store.health.problems import open_problems
from ranking_core.store.ingest.pace import credits_left
from ranking_core.store.published import lookups
from ranking_core.store.published.lookups import Row


class Status(NamedTuple):
    is_simulated: bool
    feeds: list[Row]
    leagues: list[Row]
    notes: list[str]
    problems: list[str]


def published_ranking(database: Database, league: League, method: str, day: date | None) -> list[Row]:
    if rows := lookups.ranking(database, league, method, day or date.max):
        return rows
    raise RankingsError(
        f"{league.name} has no {method} ranking{f' as of {day}' if day else ' yet'}. "
        "`rankings run` scrapes and rates; after `rankings import` or `scrape`, run `rankings rate`."
    )


def read_status(context: Context) -> Status:
    """Of the leagues that are on, after checking whatever has changed."""
    database, leagues = context.database, context.settings.leagues
    check_data(context, leagues)
    pipelines, names = {league.pipeline for league in leagues}, {league.name for league in leagues}
    feeds = [
        feed | {"state": _state_of(feed)} for feed in lookups.feeds(database) if feed["league"] in pipelines
    ]
    publications = [row for row in lookups.publications(database) if row["league"] in names]
    found = open_problems(database, leagues)
    errors = sentences(problem for problem in found if problem.severity == "error")
    errors += disk_problems(context.settings)
    if not publications:
        errors.append(
            "Nothing has been published yet. `rankings up` or `rankings run` starts the first load."
        )
    notes = [
        *_stand_ins(feeds),
        *_done_without(feeds),
        *sentences((problem for problem in found if problem.severity == "notice"), with_remedy=False),
        *(_cricket_notes(database) if any(league.has_nations for league in leagues) else ()),
        *_upkeep_notes(database, context.clock.today),
    ]
    return Status(instance.is_simulated(database), feeds, publications, notes, errors)


def _state_of(feed: Row) -> str:
    if feed["is_standby"]:
        return "standby"
    if feed["last_error"] or feed["is_stale"]:
        return "failing" if feed["last_error"] else "stale"
    return "standing in" if feed["stands_in_for"] else "fresh"


def _stand_ins(feeds: list[Row]) -> Iterator[str]:
    for feed in feeds:
        if feed["stands_in_for"]:
            yield "{league}: {source} stands in for {stands_in_for} with {topic}.".format(**feed)


def _done_without(feeds: list[Row]) -> Iterator[str]:
    for feed in feeds:
        if feed["topic"] in OPTIONAL_TOPICS and feed["last_error"]:
            yield "{league}: rankings do without the {topic} that {source} did not give.".format(**feed)


def _cricket_notes(database: Database) -> Iterator[str]:
    for name, matches in coverage.new_nations(database).items():
        yield f"{name} is a new nation, with {matches:,} of the matches. Check that it is not another's name."
    if unplaced := coverage.matches_without_a_host(database):
        yield f"Cricket matches that have no known host, and count as neutral: {unplaced:,}."


def _upkeep_notes(database: Database, today: date) -> Iterator[str]:
    for name, count in lookups.counts(database).items():
        newest = f" The newest is from {lookups.newest_reject(database)}." if name == "rejects" else ""
        if count:
            yield f"{count:,} rows are in rankings.{name}.{newest}"
    for source, credits in credits_left(database, today).items():
        yield f"{source} has {credits:,} credits left."
