"""Which results are out of date: loads leave a mark, and rating moves it on."""

from datetime import date, timedelta
from typing import NamedTuple

from ranking_core.leagues import League
from ranking_core.store.database import Database


class Backlog(NamedTuple):
    """The marks of one league at one moment. Later marks survive the rating that is under way."""

    change_ids: list[int]
    first_day: date
    """Results as of earlier dates are up to date."""


def mark_changed(database: Database, leagues: tuple[str, ...], affects_from: date) -> None:
    database.execute(
        "insert into results.changes (league, affects_from) select unnest(%(leagues)s), %(day)s",
        {"leagues": list(leagues), "day": affects_from},
    )


def read_backlog(database: Database, league: League) -> Backlog:
    marks = database.rows(
        "select change_id, affects_from from results.changes where league = %(league)s",
        {"league": league.name},
    )
    return Backlog([mark.change_id for mark in marks], min((m.affects_from for m in marks), default=date.max))


def mark_rated(database: Database, league: League, backlog: Backlog, first: date, last: date) -> None:
    """Records that every method was rated from `first` to `last`."""
    if first <= backlog.first_day <= last:
        database.execute(
            "delete from results.changes where change_id = any(%(ids)s)", {"ids": backlog.change_ids}
        )
        mark_changed(database, (league.name,), last + timedelta(days=1))
