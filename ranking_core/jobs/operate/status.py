"""What is published, and whether the service is well. Light to import."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ranking_core.errors import RankingsError
from ranking_core.jobs.clock import clock_for
from ranking_core.jobs.ingest import gaps
from ranking_core.jobs.session import open_database
from ranking_core.leagues import LEAGUES, League, nba
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from ranking_core.store.facts import coverage
from ranking_core.store.ingest import watermarks
from ranking_core.store.ingest.pace import credits_left
from ranking_core.store.published import lookups
from ranking_core.store.published.lookups import Row


class Status(NamedTuple):
    is_simulated: bool
    feeds: list[Row]
    leagues: list[Row]
    notes: list[str]
    problems: list[str]


def published_ranking(settings: Settings, league: League, method: str | None, day: date | None) -> list[Row]:
    method = league.method_named(method)
    with open_database(settings) as database:
        rows = lookups.ranking(database, league.name, method, day or date.max)
    if not rows:
        raise RankingsError(
            f"{league.name} has no {method} ranking{f' as of {day}' if day else ' yet'}. "
            "`rankings run` scrapes and rates; after `rankings import` or `scrape`, run `rankings rate`."
        )
    return rows


def read_status(settings: Settings) -> Status:
    with open_database(settings) as database:
        feeds = [feed | {"state": _state_of(feed)} for feed in lookups.feeds(database)]
        leagues, is_simulated = lookups.publications(database), lookups.is_simulated(database)
        today = clock_for(settings).today
        nba_gaps, nba_notes = _nba_gaps(database, settings, today)
        missing = nba_gaps + _cricket_gaps(database)
        notes = [*_stand_ins(feeds), *nba_notes, *_cricket_notes(database), *_upkeep_notes(database, today)]

    problems = [
        f"{feed['source']} {feed['topic']} is {feed['state']}: {feed['last_error'] or 'no new data'}"
        for feed in feeds
        if feed["state"] in ("failing", "stale")
    ]
    problems += [f"{gap}. `rankings import` can supply what no source has." for gap in missing]
    problems += [
        f"{league['league']} was not published: {league['last_error'] or 'its data is not rated yet'}"
        for league in leagues
        if league["last_error"] or league["is_behind"]
    ]
    if not leagues:
        problems.append(
            "Nothing has been published yet. `rankings up` or `rankings run` starts the first load."
        )
    return Status(is_simulated, feeds, leagues, notes, problems)


def _state_of(feed: Row) -> str:
    if feed["is_standby"]:
        return "standby"
    if feed["last_error"] or feed["is_stale"]:
        return "failing" if feed["last_error"] else "stale"
    return "standing in" if feed["stands_in_for"] else "fresh"


def _stand_ins(feeds: list[Row]) -> Iterator[str]:
    for feed in feeds:
        if feed["stands_in_for"]:
            yield f"{feed['source']} stands in for {feed['stands_in_for']} with {feed['topic']}."


def _nba_gaps(database: Database, settings: Settings, today: date) -> tuple[list[str], list[str]]:
    """What the last night should have left stored and did not; and, as notes, what else is missing."""
    missing, notes = [], []
    if night := watermarks.last_night(database, "scores"):
        window = gaps.nightly_window(settings, "scores", night, night)
        lacking = coverage.games_without_box_scores(database, window.first, window.last, night)
        missing = gaps.shortfalls(database, window) + [
            f"{nba.season_name(row.season)} lacks team or player box scores for {row.overdue:,} of its games"
            for row in lacking
            if row.overdue and row.season == nba.season_of(night)
        ]
        for kind in ("team", "player"):
            if counts := [
                f"{nba.season_name(row.season)} ({n:,})" for row in lacking if (n := getattr(row, kind))
            ]:
                notes.append(f"Games without {kind} box scores: {', '.join(counts)}.")
    # Of the seasons that no night asks for, only those that reach their playoffs can be judged.
    for season in coverage.read_stored_seasons(database, today):
        if season.decided_series and season.missing_games and season.shortfall not in missing:
            notes.append(f"{season.shortfall}. Scrape or import it again.")
    return missing, notes


def _cricket_gaps(database: Database) -> list[str]:
    if not (night := watermarks.last_night(database, "matches")):
        return []
    first = date(night.year - gaps.CRICKET_YEARS_OF_DEPTH, 1, 1)
    return gaps.empty_years(database, LEAGUES.values(), first, night)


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
