"""Keeps the list of open problems. Light to import."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


class Problem(NamedTuple):
    kind: str
    subject: str
    is_error: bool
    game_id: str | None
    first_day: date
    last_day: date
    description: str
    remedy: str
    topics: list[str]
    """Whose pages could mend it."""


class Progress(NamedTuple):
    unchecked_from: date | None
    """The first day with a change that the checks have not seen."""
    checked_on: date | None


def progress(database: Database, league: League) -> Progress:
    return Progress(*database.rows(sql("progress"), {"league": league.name})[0])


def mark_checked(database: Database, league: League, today: date) -> None:
    database.execute(sql("mark_checked"), {"league": league.name, "today": today})


def replace(database: Database, league: str, kind: str, since: date, found: Sequence[Problem]) -> None:
    """All of one kind that reach `since`. One that was open already keeps the time when it was first seen."""
    subjects = [problem.subject for problem in found]
    database.execute(sql("close"), {"league": league, "kind": kind, "since": since, "subjects": subjects})
    database.insert(sql("open"), [(league, *problem) for problem in found])


def retire_leagues(database: Database, kept: Iterable[League]) -> None:
    """A league that is switched off has no problems, until it is switched on again."""
    database.execute(sql("retire"), {"names": names_of(kept)})


def doubts(database: Database, leagues: Iterable[League], topic: str) -> list[tuple[date, date]]:
    """The first and last day of each problem that the topic's pages could mend."""
    return database.rows(sql("doubts"), {"names": names_of(leagues), "topic": topic})


def open_problems(database: Database, leagues: Collection[League]) -> list[Any]:
    return database.rows(sql("open_problems"), {"names": names_of(leagues)})


def names_of(leagues: Iterable[League]) -> list[str]:
    return list({name for league in leagues for name in (league.name, league.pipeline)})
