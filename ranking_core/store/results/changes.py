"""Which results are out of date: loads leave a mark, and rating moves it on."""

from datetime import date, timedelta
from typing import NamedTuple

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

EARLIEST_DAY = date(1800, 1, 1)


class Backlog(NamedTuple):
    """The marks of one league at one moment. Later marks survive the rating that is under way."""

    change_ids: list[int]
    first_day: date
    """Results as of earlier dates are up to date."""


def mark_changed(database: Database, league: League, affects_from: date) -> None:
    database.execute(sql("mark"), {"league": league.name, "day": affects_from})


def read_backlog(database: Database, league: League) -> Backlog:
    marks = database.rows(sql("marks"), {"league": league.name})
    return Backlog([mark.change_id for mark in marks], min((m.affects_from for m in marks), default=date.max))


def mark_rated(database: Database, league: League, backlog: Backlog, first: date, last: date) -> None:
    """Records that each of the league's own methods was rated from `first` to `last`."""
    if first <= backlog.first_day <= last:
        if others := [name for name in league.available_methods if name not in league.methods]:
            since = {"day": backlog.first_day, "season": league.season_of(backlog.first_day)}
            database.execute(sql("drop_other_methods"), since | {"league": league.name, "others": others})
        database.execute(sql("clear"), {"ids": backlog.change_ids})
        mark_changed(database, league, last + timedelta(days=1))
