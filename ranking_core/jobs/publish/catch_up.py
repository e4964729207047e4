"""Brings all that is published up to date outside a night: after an import, or after one is undone."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.rate import rate_leagues
from ranking_core.jobs.publish.refresh_odds import refresh_odds
from ranking_core.leagues import League
from ranking_core.store.published import lookups
from ranking_core.store.results.changes import read_backlog
from ranking_core.store.results.ratings import last_rated_days


def catch_up(
    context: Context, leagues: Sequence[League], first: date | None = None, methods: list[str] | None = None
) -> None:
    """Ratings up to the context's date, that date's season odds, and any that are out of date."""
    try:
        rate_leagues(context, leagues, first, methods)
    finally:
        for league in leagues:
            is_rated = read_backlog(context.database, league).first_day > context.clock.as_of
            if league.has_playoffs and is_rated and not methods:
                refresh_odds(context, league, with_newest=True)


def republish(context: Context, leagues: Sequence[League]) -> None:
    """Computes again what was published and is out of date, and publishes no new date."""
    published = {row["league"]: row["as_of"] for row in lookups.publications(context.database)}
    for league in leagues:
        changed_from, as_of = read_backlog(context.database, league).first_day, published.get(league.name)
        if as_of and changed_from <= as_of:
            then = replace(context, clock=replace(context.clock, as_of=as_of))
            rate_leagues(then, [league])
            if league.has_playoffs:
                refresh_odds(then, league)
        elif not as_of and (rated := last_rated_days(context.database, league)):
            # Only some of its methods have been asked for, so it was never published as a whole.
            then = replace(context, clock=replace(context.clock, as_of=max(rated.values())))
            rate_leagues(then, [league], methods=list(rated))
