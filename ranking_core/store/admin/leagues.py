"""Copies what keys and views need of the declarations into tables."""

from typing import Any

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of
from ranking_core.store.results.changes import EARLIEST_DAY, mark_changed

sql = queries_of(__file__)


def registered_leagues(database: Database) -> dict[str, Any]:
    """By name: its `sport`, whether it `is_listed`, and its `declaration_digest` and `fits_digest`."""
    return {row.league: row for row in database.rows(sql("registered"))}


def has_games(database: Database, league: League) -> bool:
    return bool(database.value(sql("has_games"), {"league": league.name}))


def register_league(database: Database, league: League, digest: str, *, is_listed: bool) -> None:
    """A league that has once been listed stays so, and its results stay in view."""
    declared = {
        "league": league.name,
        "title": league.title,
        "sport": league.sport,
        "default_method": league.methods[0],
        "pipeline": league.pipeline,
        "family": list(league.family),
        "has_nations": league.has_nations,
        "months_in_season": list(league.calendar.months_in_season),
        "time_zone": league.time_zone,
        "game_minutes": league.games.minutes if league.sport == "basketball" else None,
        "overtime_minutes": league.games.overtime_minutes if league.sport == "basketball" else None,
    }
    teams = [
        (league.name, code, name, first, last, league.first_day(first), league.last_day(last))
        for code, team in league.teams.items()
        for name, first, last in team.names(league.calendar.first_season)
    ]
    database.execute(sql("register"), declared | {"digest": digest, "is_listed": is_listed})
    database.insert(sql("add_teams"), teams)


def start_afresh(database: Database, league: League) -> None:
    """For a declaration that has changed: renumbers its seasons, and puts all of its results out of date."""
    days = database.column(sql("game_days"), {"league": league.name})
    seasons = [league.season_of(day) for day in days]
    database.execute(sql("start_afresh"), {"league": league.name, "days": days, "seasons": seasons})
    mark_changed(database, league, EARLIEST_DAY)


def record_fits(database: Database, league: League, digest: str) -> None:
    database.execute(sql("record_fits"), {"league": league.name, "digest": digest})
