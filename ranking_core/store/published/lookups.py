"""Reads the published schema for the command line."""

from datetime import date
from typing import Any

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.published.records import record_from
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

Row = dict[str, Any]


def ranking(database: Database, league: League, method: str, day: date) -> list[Row]:
    return database.dicts(sql("ranking"), {"league": league.name, "method": method, "day": day})


def form(
    database: Database, league: League, day: date, first: date | None, teams: list[str] | None
) -> list[Row]:
    """Each team's record and week before `day`. With `first` or `teams`, only those games count."""
    start = first if first and league.has_nations else record_from(league, day)
    span = {"first": first or date.min, "record_from": start, "day": day}
    return database.dicts(sql("form"), span | {"league": league.name, "teams": teams})


def title_odds(database: Database, league: League, day: date) -> list[Row]:
    return database.dicts(sql("title_odds"), {"league": league.name, "day": day})


def players(database: Database, league: League, day: date) -> list[Row]:
    return database.dicts(sql("players"), {"league": league.name, "day": day})


def slate(database: Database, league: League, day: date | None, method: str) -> list[Row]:
    return database.dicts(sql("slate"), {"league": league.name, "day": day, "method": method})


def ledger(database: Database, league: League, season: int | None) -> list[Row]:
    """Without a season, of all together."""
    return database.dicts(sql("ledger"), {"league": league.name, "season": season})


def has_player_box_scores(database: Database, league: League, before: date) -> bool:
    return bool(database.value(sql("has_player_box_scores"), {"league": league.name, "day": before}))


def feeds(database: Database) -> list[Row]:
    return database.dicts(sql("feeds"))


def publications(database: Database) -> list[Row]:
    return database.dicts(sql("publications"))


def counts(database: Database) -> Row:
    return database.dicts(sql("counts"))[0]


def newest_reject(database: Database) -> str | None:
    reason: str | None = database.value(sql("newest_reject"))
    return reason


def players_named(database: Database, name_key: str) -> list[int]:
    return database.column(sql("players_named"), {"key": name_key})


def player_names(database: Database, player_ids: list[int]) -> dict[int, str]:
    return dict(database.rows(sql("player_names"), {"ids": player_ids}))


def last_game_day(database: Database, league: League, day: date) -> date | None:
    """The day after the league's last game that ended before `day`."""
    found: date | None = database.value(sql("last_game_day"), {"league": league.name, "day": day})
    return found


def relations(database: Database) -> list[Any]:
    """Each view and function by name, with its comment, and its columns as name, type and comment."""
    return database.rows(sql("relations"))
