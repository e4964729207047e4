"""What is published, and whether the service is well. Light to import."""

from datetime import date
from typing import NamedTuple

from ranking_core.errors import RankingsError
from ranking_core.jobs.session import open_database
from ranking_core.leagues import League
from ranking_core.settings import Settings
from ranking_core.store import published
from ranking_core.store.published import Row


class Status(NamedTuple):
    is_simulated: bool
    feeds: list[Row]
    leagues: list[Row]
    notes: list[str]
    problems: list[str]


def published_ranking(settings: Settings, league: League, method: str | None, day: date | None) -> list[Row]:
    method = league.method_named(method)
    with open_database(settings) as database:
        rows = published.ranking(database, league.name, method, day or date.max)
    if not rows:
        raise RankingsError(
            f"{league.name} has no {method} ranking{f' as of {day}' if day else ' yet'}. "
            "`rankings run` scrapes and rates; after `rankings import` or `scrape`, run `rankings rate`."
        )
    return rows


def read_status(settings: Settings) -> Status:
    with open_database(settings) as database:
        feeds = [feed | {"state": _state_of(feed)} for feed in published.feeds(database)]
        leagues, counts = published.publications(database), published.counts(database)
        short_seasons, is_simulated = published.short_seasons(database), published.is_simulated(database)

    notes = [f"{count:,} rows are in rankings.{name}." for name, count in counts.items() if count]
    notes += [
        "Season {season} lacks games: {team} has {games} of {most_games}. Scrape or import it again.".format(
            **season
        )
        for season in short_seasons
    ]
    problems = [
        f"{feed['source']} {feed['topic']} is {feed['state']}: {feed['last_error'] or 'no new data'}"
        for feed in feeds
        if feed["state"] in ("failing", "stale")
    ]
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
    return "failing" if feed["last_error"] else "stale" if feed["is_stale"] else "fresh"
