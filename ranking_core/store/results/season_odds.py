"""What the season simulation reads and publishes."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import pandas as pd
from psycopg2.sql import SQL, Identifier

from ranking_core.leagues import nba
from ranking_core.store.database import Database
from ranking_core.store.frames import copy_frame, read_frame


def read_games(database: Database, season: int) -> pd.DataFrame:
    """All of a season's games, whatever their status."""
    query = """
        select game_date, stage, status, home_team, away_team, is_neutral, home_score, away_score
        from facts.nba_games
        where season = %(season)s
    """
    return read_frame(database, query, {"season": season})


def mornings_after_games(database: Database, first: date, last: date) -> list[date]:
    query = """
        select distinct game_date + 1 as morning
        from facts.nba_games
        where status = 'final' and game_date >= %(first)s - 1 and game_date < %(last)s
    """
    return [row.morning for row in database.rows(query, {"first": first, "last": last})]


def read_title_odds(database: Database, as_of: date) -> pd.DataFrame:
    """The prices of the season's latest date that has any, up to `as_of`."""
    query = """
        with priced as (
            select date, team, title_odds
            from facts.futures
            where title_odds is not null and date between %(first_day)s and %(as_of)s
        )
        select date, team, title_odds from priced where date = (select max(date) from priced) order by team
    """
    return read_frame(database, query, {"first_day": nba.first_day(nba.season_of(as_of)), "as_of": as_of})


def publish(database: Database, as_of: date, tables: Mapping[str, pd.DataFrame]) -> None:
    """Replaces the date's rows in each of the named tables, all or nothing."""
    with database.transaction():
        for name, rows in tables.items():
            delete = SQL("delete from {} where as_of = %(as_of)s").format(Identifier("results", name))
            database.execute(delete, {"as_of": as_of})
            copy_frame(database, f"results.{name}", rows, as_of=as_of, season=nba.season_of(as_of))


def read_published(database: Database, as_of: date) -> list[dict[str, Any]]:
    query = """
        select *
        from rankings.standings
        inner join rankings.season_odds using (as_of, season, team)
        cross join (select is_simulated from rankings.instance) as instance
        where as_of = %(as_of)s
        order by conference, place
    """
    return [row._asdict() for row in database.rows(query, {"as_of": as_of})]
