"""What a league's stored schedule says about a reply, and which of its games want one."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Any

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def open_games(database: Database, league: League) -> list[Any]:
    """Each game that is still to be played, or to finish, with how many of its series can come before it."""
    return database.rows(sql("open_games"), {"league": league.name})


def games_sure_to_be_played(database: Database, league: League) -> list[Any]:
    """The open games, without those of a series that may be over by then."""
    return [
        game
        for game in open_games(database, league)
        if game.most_wins_before
        <= min(map(len, league.season_format(game.season).rules.series), default=1) // 2
    ]


def has_games_on(database: Database, league: League, day: date) -> bool:
    return bool(database.rows(sql("games_on"), {"league": league.name, "day": day}))


def teams_under_way(database: Database, league: League, day: date, now: datetime) -> set[str]:
    """The teams whose game of `day` had begun by `now`."""
    return set(database.column(sql("teams_under_way"), {"league": league.name, "day": day, "now": now}))


def has_absences(database: Database, league: League, first: date, last: date) -> bool:
    return bool(database.value(sql("last_absence"), {"league": league.name, "first": first, "last": last}))


def listed_absences(
    database: Database, league: League, source: str, day: date, teams: Collection[str]
) -> list[Any]:
    values = {"league": league.name, "source": source, "day": day, "teams": list(teams)}
    return database.rows(sql("listed_absences"), values)


def wanted_games(database: Database, topic: str, **span: object) -> list[Any]:
    """Newest first: those of `leagues` from `first` to `last` that lack the topic, or are `recent`."""
    return database.rows(sql(f"wanting_{topic}"), span) if topic in ("box_scores", "lines", "hosts") else []
