"""Reads a basketball league's slate and its ledger. Light to import."""

from datetime import date

from ranking_core.errors import InputError, RankingsError
from ranking_core.jobs.context import Context
from ranking_core.leagues import League
from ranking_core.store.published import lookups
from ranking_core.store.published.lookups import Row


def published_slate(
    context: Context, league: League, day: date | None, method: str | None = None
) -> list[Row]:
    """The games of that day and the next seven, in order. It is empty if there are none."""
    _check_sport(league, "slate")
    method = league.method_named(method) if method else league.methods[0]
    games = lookups.slate(context.database, league, day or context.clock.pinned_day, method)
    if games and not any(game["as_of"] for game in games):
        options = "" if method in league.methods else f" --league {league.name} --method {method}"
        lack = f"{league.name} has no forecasts by {method} as of {games[0]['date']}"
        raise RankingsError(f"{lack}. Run `rankings rate{options}`.")
    return games


def published_ledger(context: Context, league: League, season: int | None) -> list[Row]:
    """Without a season, of all together. Live forecasts come first."""
    _check_sport(league, "ledger")
    if rows := lookups.ledger(context.database, league, season):
        return rows
    when = "" if season is None else f" in the season that ends in {season}"
    raise RankingsError(
        f"{league.name} has no finished game{when} with both a forecast and a price. "
        "`rankings scrape` or `rankings import` loads lines; then run `rankings rate`."
    )


def _check_sport(league: League, what: str) -> None:
    if league.sport != "basketball":
        raise InputError(f"{league.name} has no {what}: only basketball leagues have one.")
