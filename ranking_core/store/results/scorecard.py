"""Scores stored forecasts against results."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.cricket.nations import UNRANKED
from ranking_core.store.database import Database
from ranking_core.store.frames import read_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

LONGEST_GAME = timedelta(days=14)
"""A Test that began in December is scored in that year, though its result can arrive in January."""


def refresh_scorecard(database: Database, league: League, first: date, last: date) -> None:
    """Scores the games that a rating of these days can touch. It locks, so call it last in a transaction."""
    is_basketball = league.sport == "basketball"
    methods = {
        "default_method": league.methods[0],
        "slate_methods": list(league.methods) if is_basketball else [],
    }
    _refresh(database, league, "refresh", first, last, methods)
    if is_basketball:
        refresh_ledger(database, league, first, last)


def refresh_ledger(database: Database, league: League, first: date, last: date) -> None:
    """Settles the bets that a rating of these days can touch, and adds up their seasons. It locks too."""
    _refresh(database, league, "refresh_ledger", first, last, {"first_bet": first - LONGEST_GAME})


def _refresh(
    database: Database, league: League, query: str, first: date, last: date, values: Mapping[str, object]
) -> None:
    first_season, last_season = league.season_of(first - LONGEST_GAME), league.season_of(last)
    database.lock_transaction(f"scorecard {league.name}")
    database.execute(sql("prefer_hash_joins"))
    database.execute(
        sql(query),
        {
            "league": league.name,
            "first_season": first_season,
            "last_season": last_season,
            "first": league.first_day(first_season),
            "last": league.last_day(last_season),
            **values,
        },
    )


def read_scored_forecasts(database: Database, league: League, first: date, last: date) -> pd.DataFrame:
    """Every forecaster's forecasts of the span's games with a winner, as `accuracy.compare` takes them."""
    with database.transaction():
        database.execute(sql("prefer_hash_joins"))
        return read_frame(
            database, sql("scored_forecasts"), {"league": league.name, "first": first, "last": last}
        )


def played_span(database: Database, league: League, first: date, last: date) -> tuple[date, date] | None:
    """The dates of the first and the last finished game from `first` to `last`."""
    [span] = database.rows(sql("played_span"), {"league": league.name, "first": first, "last": last})
    return (span.first_day, span.last_day) if span.first_day else None


def first_unforecast_day(
    database: Database, league: League, methods: Sequence[str], first: date, last: date
) -> date | None:
    """The date of the span's first finished game that one of `methods` has not forecast as of that date."""
    values = {"league": league.name, "methods": list(methods), "first": first, "last": last}
    unranked = list(UNRANKED) if league.has_nations else []
    day: date | None = database.value(sql("first_unforecast_day"), values | {"unranked": unranked})
    return day


def outsiders(database: Database, league: League) -> list[str]:
    """Who can have forecasts besides the league's own methods."""
    if league.sport == "cricket":
        return []
    values = {"league": league.name}
    lines = ["market", "opening_line"] if database.value(sql("has_opening_lines"), values) else ["market"]
    return [*lines, *database.column(sql("forecasters"), values)]
