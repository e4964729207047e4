"""Compares forecasters on the same games, each game forecast as of its own date."""

import json
import logging
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.jobs.clock import clock_for
from ranking_core.jobs.rate import rate_span
from ranking_core.jobs.ratings import raters_for
from ranking_core.jobs.session import open_database
from ranking_core.leagues import League
from ranking_core.methods.scoring import compare
from ranking_core.settings import Settings
from ranking_core.store import instance, scorecard
from ranking_core.store.changes import read_backlog
from ranking_core.store.database import Database

log = logging.getLogger(__name__)

LEAST_COVERAGE = 0.9
"""A forecaster that was not asked for joins in only if it covers this share of the games."""


class Span(NamedTuple):
    first: date
    last: date


class Comparison(NamedTuple):
    span: Span
    """The dates of the first and the last game compared."""
    table: pd.DataFrame
    """As `scoring.compare` gives it."""
    is_simulated: bool

    def rows(self) -> list[dict[str, Any]]:
        """The table in plain values, with None for what is unknown."""
        rows: list[dict[str, Any]] = json.loads(self.table.to_json(orient="records"))
        return rows


def backtest(
    settings: Settings,
    league: League,
    first: date | None = None,
    last: date | None = None,
    methods: Sequence[str] | None = None,
    against: str | None = None,
) -> Comparison:
    """`methods` may name `market` and outside forecasters too. Differences are from the first, or `against`."""
    asked = [_spelled(league, name) for name in methods or league.methods]
    against = _spelled(league, against) if against else asked[0]
    asked = list(dict.fromkeys([*asked, against]))
    with open_database(settings) as database:
        span = _played_span(database, settings, league, first, last)
        _refuse_unknown(league, asked, scorecard.outside_forecasters(database, league))
        forecast_missing(settings, league, [name for name in asked if name in league.methods], *span)
        forecasts = scorecard.read_scored_forecasts(database, league, *span)
        is_simulated = instance.is_simulated(database)

    coverage = forecasts["method"].value_counts() / forecasts["game_id"].nunique()
    for name in () if methods else coverage.index.difference(asked):
        if coverage[name] >= LEAST_COVERAGE:
            asked.append(name)
        else:
            log.info(
                "%s forecast %.0f%% of these games, so it is left out unless named",
                name,
                100 * coverage[name],
            )
    forecasts = forecasts[forecasts["method"].isin(asked)]
    shared = forecasts[forecasts.groupby("game_id")["method"].transform("size") == len(asked)]
    if shared.empty:
        raise InputError(
            f"No game with a winner from {span.first} to {span.last} was forecast by all of: {', '.join(asked)}."
        )
    compared = Span(shared["game_date"].min().date(), shared["game_date"].max().date())
    return Comparison(compared, compare(shared, against), is_simulated)


def forecast_missing(
    settings: Settings, league: League, methods: Sequence[str], first: date, last: date
) -> None:
    """Rates the part of a span whose forecasts are not stored yet, or are out of date."""
    if not methods:
        return
    with open_database(settings) as database:
        raters_for(database, settings, league, methods)  # New shipped fits put stored forecasts out of date.
        missing = scorecard.first_unforecast_day(database, league, methods, first, last)
        start = min(missing or date.max, max(read_backlog(database, league).first_day, first))
    if start <= last:
        rate_span(settings, league, start, last, methods)


def _played_span(
    database: Database, settings: Settings, league: League, first: date | None, last: date | None
) -> Span:
    if first and last and first > last:
        raise InputError(f"The span runs backwards: {first} is after {last}.")
    today = clock_for(settings).today
    if span := scorecard.played_span(database, league, first or date.min, min(last or today, today)):
        return Span(*span)
    raise InputError(
        f"No finished {league.name} game is stored in that span. Load some with `rankings import` or `rankings scrape`."
    )


def _spelled(league: League, name: str) -> str:
    return league.method_named(name) if league.has_method(name) else name.lower()


def _refuse_unknown(league: League, asked: Sequence[str], outsiders: Sequence[str]) -> None:
    known = (*league.methods, *outsiders)
    for name in asked:
        if name not in known:
            raise InputError(
                f"{league.name} has no method or forecaster {name!r}. Choose from: {', '.join(known)}."
            )
