"""What the stored NBA schedule says about a reply, and what a reply's silence says about the schedule."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Any

from ranking_core.store.database import Database
from ranking_core.store.results.changes import mark_changed


def open_games(database: Database) -> list[Any]:
    """Each game that is still to be played, or to finish."""
    return database.rows(
        """
        select game_id, game_date, stage, espn_event_id, source from facts.nba_games
        where status = 'scheduled'
        """
    )


def has_games_on(database: Database, day: date) -> bool:
    return bool(database.rows("select 1 from facts.nba_games where game_date = %(day)s", {"day": day}))


def call_off(database: Database, game_ids: Collection[str]) -> None:
    """A scheduled game that a full listing lacks has moved, or belongs to a series that ended early."""
    earliest = database.value(
        """
        with called_off as (
            update facts.nba_games
            set status = case when stage = 'regular' then 'postponed' else 'cancelled' end
            where game_id = any(%(ids)s::text[])
            returning game_date
        )
        select min(game_date) from called_off
        """,
        {"ids": list(game_ids)},
    )
    if earliest:
        mark_changed(database, ("nba",), earliest)


def teams_under_way(database: Database, day: date, now: datetime) -> set[str]:
    """The teams whose game of `day` had begun by `now`."""
    rows = database.rows(
        """
        select unnest(array[home_team, away_team]) as team from facts.nba_games
        where game_date = %(day)s and starts_at <= %(now)s and status in ('scheduled', 'final')
        """,
        {"day": day, "now": now},
    )
    return {row.team for row in rows}


def has_absences(database: Database, first: date, last: date) -> bool:
    query = "select 1 from facts.absences where date between %(first)s and %(last)s limit 1"
    return bool(database.rows(query, {"first": first, "last": last}))


def listed_absences(database: Database, day: date, teams: Collection[str]) -> list[Any]:
    return database.rows(
        """
        select date, team, player_name, status, outside_id from facts.absences
        where date = %(day)s and team = any(%(teams)s::text[])
        """,
        {"day": day, "teams": list(teams)},
    )
