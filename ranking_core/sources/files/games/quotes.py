"""Opening lines, and prices that say when they were quoted."""

import re
from datetime import UTC, date, datetime, time

import numpy as np
import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import UNKNOWN_BOOKMAKER, Quote, QuoteKind
from ranking_core.sources.files.file_format import first_year
from ranking_core.sources.files.games.lines import check_signs
from ranking_core.sources.files.tabular import cells, dates
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.table import Table

OPEN = "open_"
OPENING_COLUMNS = tuple(
    OPEN + name for name in ("home_spread", "away_spread", "total", "home_moneyline", "away_moneyline")
)
QUOTE_COLUMNS = ("bookmaker", "opened_at", "quoted_at")


def read_quotes(
    table: Table, league: League, game: dict[str, Column], prices: dict[str, Column]
) -> dict[QuoteKind, dict[str, Column]]:
    """The fields of each kind that the table has. Beside `quoted_at`, its `prices` are not closing ones."""
    found: dict[QuoteKind, dict[str, Column]] = {}
    if any(map(table.has, OPENING_COLUMNS)):
        found["opening"] = _read_opening(table) | {"quoted_at": _read_times(table, league, game, "opened_at")}
    if prices and table.has("quoted_at"):
        found["current"] = prices | {"quoted_at": _read_times(table, league, game, "quoted_at")}
    if not found:
        return {}
    bookmaker = table.read("bookmaker", required=False).map(lambda name: name or UNKNOWN_BOOKMAKER)
    return {kind: game | fields | {"bookmaker": bookmaker} for kind, fields in found.items()}


def quotes_of(
    table: Table, league: League, quotes: dict[QuoteKind, dict[str, Column]], *, is_all: bool
) -> Frames:
    """`is_all` says that the rows hold nothing else, so that one without a price is a fault."""
    parts = []
    for kind, fields in quotes.items():
        prices = (fields[name] for name in ("home_spread", "total", "home_moneyline", "away_moneyline"))
        is_priced = np.any([column.where(lambda price: price is not None) for column in prices], axis=0)
        parts.append(table.frame(Quote, is_priced | is_all, **fields, kind=kind)[Quote])
        one_a_game = parts[-1].drop_duplicates("game_id")
        check_signs(table, league, one_a_game, OPEN if kind == "opening" else "")
    return {Quote: pd.concat(parts, ignore_index=True)} if any(map(len, parts)) else {}


def _read_opening(table: Table) -> dict[str, Column]:
    if table.has("open_home_spread"):
        spread = table.read("open_home_spread", cells.spread, required=False)
    else:
        spread = table.read("open_away_spread", lambda text: 0 - cells.spread(text), required=False)
    home, away = table.read_odds("open_home_moneyline", "open_away_moneyline")
    total = table.read("open_total", cells.number, required=False)
    return {"home_spread": spread, "total": total, "home_moneyline": home, "away_moneyline": away}


def _read_times(table: Table, league: League, game: dict[str, Column], name: str) -> Column:
    """A time without a zone is the league's, unless its heading says UTC. A bare date is its midnight."""
    if not table.has(name):
        return table.peek(name)
    read_date = table.date_reader(name, first_year(league))
    is_utc = bool(re.search("utc|gmt", table.heading(name), re.IGNORECASE))

    def read(text: str) -> datetime:
        if dates.is_bare_time(text):
            raise InputError(f"{text!r} has no date; write it as 2024-01-31 17:30")
        return dates.moment(text, read_date, league.zone, UTC if is_utc else league.zone)

    def checked(moment: datetime | None, day: date) -> datetime | None:
        if moment and moment > datetime.combine(day, time.max, league.zone):
            raise InputError(f"the price is from after its game, which is on {day}")
        return moment

    return table.combine(
        name, checked, table.read(name, read, required=name == "quoted_at"), game["game_date"]
    )
