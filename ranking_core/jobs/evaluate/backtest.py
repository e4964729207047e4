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

    def headline(self) -> str:
        best = self.table.nsmallest(3, "log_loss")
        scores = ", ".join(f"{row.method} {row.log_loss:.4f}" for row in best.itertuples())
        return (
            f"{best['games'].max():,} games, {self.span.first} to {self.span.last}. Least log loss: {scores}."
        )


def backtest(
    context: Context,
    league: League,
    first: date | None = None,
    last: date | None = None,
    methods: Sequence[str] | None = None,
    against: str | None = None,
) -> Comparison:
    """`methods` may name `market`, `opening_line` and outside forecasters.

    Differences are from `against`, or the first.
    """
    span = played_spans(context, [league], first, last)[league]
    asked = _forecasters(context.database, league, methods, against)
    forecast_missing(context, league, [name for name in asked if league.has_method(name)], span)
    return compare_stored(context.database, league, span, methods, against)


def played_spans(
    context: Context,
    leagues: Sequence[League],
    first: date | None,
    last: date | None,
    any_will_do: bool = False,
) -> dict[League, Span]:
    """From each league's first to its last finished game between two dates. It must have one."""
    context.clock.refuse_future(first, last)
    check_span(first, last)
    first, last = first or date.min, last or context.clock.today
    found = {league: scorecard.played_span(context.database, league, first, last) for league in leagues}
    spans = {league: Span(*dates) for league, dates in found.items() if dates}
    if not spans or (len(spans) < len(found) and not any_will_do):
        names = " or ".join(league.name for league in leagues if league not in spans)
        raise InputError(
            f"No finished {names} game is stored in that span. "
            "Load some with `rankings import` or `rankings scrape`."
        )
    return spans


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
