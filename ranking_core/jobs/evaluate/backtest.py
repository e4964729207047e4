"""Compares forecasters on the same games, each game forecast as of its own date."""

import json
import logging
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.jobs.clock import check_span
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.rate import rate_span
from ranking_core.leagues import League
from ranking_core.methods.core.accuracy import compare
from ranking_core.store.admin import instance
from ranking_core.store.database import Database
from ranking_core.store.results import scorecard
from ranking_core.store.results.changes import read_backlog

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
    """As `accuracy.compare` gives it."""
    is_simulated: bool

    def rows(self) -> list[dict[str, Any]]:
        """The table in plain values, with None for what is unknown."""
        rows: list[dict[str, Any]] = json.loads(self.table.to_json(orient="records"))
        return rows


def backtest(
    context: Context,
    league: League,
    first: date | None = None,
    last: date | None = None,
    methods: Sequence[str] | None = None,
    against: str | None = None,
) -> Comparison:
    """`methods` may name `market` and outside forecasters. Differences are from `against`, or the first."""
    span = played_span(context, league, first, last)
    if not span:
        raise InputError(
            f"No finished {league.name} game is stored in that span. "
            "Load some with `rankings import` or `rankings scrape`."
        )
    asked = _forecasters(context.database, league, methods, against)
    forecast_missing(context, league, [name for name in asked if league.has_method(name)], span)
    return compare_stored(context.database, league, span, methods, against)


def played_span(context: Context, league: League, first: date | None, last: date | None) -> Span | None:
    """From the first to the last finished game between two dates, if there is one."""
    context.clock.refuse_future(first, last)
    check_span(first, last)
    database, today = context.database, context.clock.today
    dates = scorecard.played_span(database, league, first or date.min, last or today)
    return Span(*dates) if dates else None


def forecast_missing(context: Context, league: League, methods: Sequence[str], span: Span) -> None:
    """Rates the part of a span whose forecasts are not stored yet, or are out of date."""
    if not methods:
        return
    database = context.database
    missing = scorecard.first_unforecast_day(database, league, methods, *span)
    start = min(missing or date.max, max(read_backlog(database, league).first_day, span.first))
    if start <= span.last:
        rate_span(context.on(span.last), league, start, methods)


def compare_stored(
    database: Database, league: League, span: Span, methods: Sequence[str] | None, against: str | None = None
) -> Comparison:
    """Scores the forecasts as they are stored, on the games that every forecaster has."""
    asked = _forecasters(database, league, methods, against)
    forecasts = scorecard.read_scored_forecasts(database, league, *span)
    is_simulated = instance.is_simulated(database)
    asked += [] if methods else _well_covered(forecasts, besides=asked)
    forecasts = forecasts[forecasts["method"].isin(asked)]
    shared = forecasts[forecasts.groupby("game_id")["method"].transform("size") == len(asked)]
    if shared.empty:
        raise InputError(
            f"No game with a winner from {span.first} to {span.last} was forecast by all of: "
            f"{', '.join(asked)}."
        )
    compared = Span(shared["game_date"].min().date(), shared["game_date"].max().date())
    return Comparison(compared, compare(shared, against=asked[0]), is_simulated)


def _forecasters(
    database: Database, league: League, methods: Sequence[str] | None, against: str | None
) -> list[str]:
    """Each name once and as it is stored, beginning with the one that differences are from."""
    known = {
        name.lower(): name for name in (*league.available_methods, *scorecard.outsiders(database, league))
    }
    names = [*([against] if against else []), *(methods or league.methods)]
    for name in names:
        if name.lower() not in known:
            raise InputError(
                f"{league.name} has no method or forecaster {name!r}. Choose from: {', '.join(known)}."
            )
    return list(dict.fromkeys(known[name.lower()] for name in names))


def _well_covered(forecasts: pd.DataFrame, besides: Sequence[str]) -> list[str]:
    coverage = forecasts["method"].value_counts() / forecasts["game_id"].nunique()
    coverage = coverage.drop(list(besides), errors="ignore")
    for name, share in coverage[coverage < LEAST_COVERAGE].items():
        log.info("%s forecast %.0f%% of these games, so it is left out unless named", name, 100 * share)
    return list(coverage.index[coverage >= LEAST_COVERAGE])
