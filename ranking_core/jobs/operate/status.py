"""What is published, and whether the service is well. Light to import."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ranking_core.errors import RankingsError
from ranking_core.jobs.context import Context
from ranking_core.jobs.graph import Pipeline, pipelines_of
from ranking_core.jobs.ingest import gaps
from ranking_core.leagues import League
from ranking_core.store.admin import instance
from ranking_core.store.database import Database
from ranking_core.store.facts import coverage
from ranking_core.store.ingest import watermarks
from ranking_core.store.ingest.pace import credits_left
from ranking_core.store.published import lookups
from ranking_core.store.published.lookups import Row
from ranking_core.store.results.changes import read_backlog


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
    """Of the leagues that are on."""
    database, leagues = context.database, {league.name: league for league in context.settings.leagues}
    pipelines = {pipeline.name: pipeline for pipeline in pipelines_of(context.settings.leagues)}
    feeds = [
        feed | {"state": _state_of(feed)} for feed in lookups.feeds(database) if feed["league"] in pipelines
    ]
    publications = {row["league"]: row for row in lookups.publications(database) if row["league"] in leagues}
    notes, problems = list(_stand_ins(feeds)), list(_feed_problems(feeds))
    for pipeline in pipelines.values():
        find_gaps = _cricket_gaps if pipeline.leagues[0].sport == "cricket" else _season_gaps
        missing, remarks = find_gaps(context, pipeline)
        problems += [f"{gap}. `rankings import` can supply what no source has." for gap in missing]
        notes += remarks
    for name, league in leagues.items():
        if fault := _publication_fault(context, league, publications.get(name)):
            problems.append(f"{name} was not published: {fault}")
    if not publications:
        problems.append(
            "Nothing has been published yet. `rankings up` or `rankings run` starts the first load."
        )
    notes += _upkeep_notes(database, context.clock.today)
    return Status(instance.is_simulated(database), feeds, list(publications.values()), notes, problems)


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


def _feed_problems(feeds: list[Row]) -> Iterator[str]:
    for feed in feeds:
        if feed["state"] in ("failing", "stale"):
            yield "{league}: {source} {topic} is {state}: ".format(**feed) + (
                feed["last_error"] or "no new data"
            )


def _publication_fault(context: Context, league: League, publication: Row | None) -> str | None:
    if publication and publication["last_error"]:
        return str(publication["last_error"])
    is_behind = publication and publication["is_behind"]
    # No scrape follows an import with a rating, so the results can be out of date until the next morning.
    if not league.topics:
        last_game = lookups.last_game_day(context.database, league, context.clock.today)
        is_behind = last_game and (
            not publication or read_backlog(context.database, league).first_day <= publication["as_of"]
        )
    return "its data is not rated yet" if is_behind else None


def _season_gaps(context: Context, pipeline: Pipeline) -> tuple[list[str], list[str]]:
    """What the last night should have left stored and did not; and, as notes, what else is missing."""
    database, [league], missing, notes = context.database, pipeline.leagues, [], []
    if night := watermarks.last_night(database, pipeline.name, "scores"):
        window = gaps.nightly_window(league, "scores", night, night, context.settings.past_seasons)
        lacking = coverage.games_without_box_scores(database, league, window.first, window.last, night)
        missing = gaps.shortfalls(database, window) + [
            f"{league.title} {league.season_name(row.season)} lacks team or player box scores "
            f"for {row.overdue:,} of its games"
            for row in lacking
            if row.overdue and row.season == league.season_of(night)
        ]
        for kind in ("team", "player"):
            if counts := [
                f"{league.season_name(row.season)} ({n:,})" for row in lacking if (n := getattr(row, kind))
            ]:
                notes.append(f"{league.title} games without {kind} box scores: {', '.join(counts)}.")
    # Of the seasons that no night asks for, only those that reach their playoffs can be judged.
    for season in coverage.read_stored_seasons(database, league, context.clock.today):
        if season.decided_series and season.missing_games and season.shortfall not in missing:
            notes.append(f"{season.shortfall}. Scrape or import it again.")
    return missing, notes


def _cricket_gaps(context: Context, pipeline: Pipeline) -> tuple[list[str], list[str]]:
    database, missing, notes = context.database, [], []
    if night := watermarks.last_night(database, pipeline.name, "matches"):
        first = date(night.year - gaps.CRICKET_YEARS_OF_DEPTH, 1, 1)
        missing = gaps.empty_years(database, pipeline.leagues, first, night)
    if pipeline.leagues[0].has_nations:
        notes = [
            f"{name} is a new nation, with {matches:,} of the matches. Check that it is not another's name."
            for name, matches in coverage.new_nations(database).items()
        ]
        if unplaced := coverage.matches_without_a_host(database):
            notes.append(f"Cricket matches that have no known host, and count as neutral: {unplaced:,}.")
    return missing, notes


def _upkeep_notes(database: Database, today: date) -> Iterator[str]:
    for name, count in lookups.counts(database).items():
        newest = f" The newest is from {lookups.newest_reject(database)}." if name == "rejects" else ""
        if count:
            yield f"{count:,} rows are in rankings.{name}.{newest}"
    for source, credits in credits_left(database, today).items():
        yield f"{source} has {credits:,} credits left."
