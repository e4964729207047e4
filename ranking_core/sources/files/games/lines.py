"""Closing lines. Files differ on what a spread's sign means, so it is checked."""

from functools import partial

import numpy as np
import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import Line
from ranking_core.leagues.teams import team_key
from ranking_core.sources.files.games.results import SCORE_COLUMNS
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.advice import option
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.table import Table

SPREAD_COLUMNS = ("home_spread", "away_spread", "spread")
LINE_COLUMNS = (*SPREAD_COLUMNS, "total", "home_moneyline", "away_moneyline")
# Near even, a spread and a moneyline often favour different sides.
CLEAR_SPREAD = 3
MOST_CONTRARY = 0.2
# One night's favourites can all be at home. Those of so many games, or of so many days, hardly can.
MANY_GAMES, MANY_DAYS = 16, 5
WHOLE_SEASON, LEAST_HOME_SHARE = 200, 0.42


def read_prices(table: Table, league: League, game: dict[str, Column]) -> dict[str, Column]:
    """By field of `Line`."""
    home, away = (table.peek(name, cells.count).numbers() for name in SCORE_COLUMNS)
    name = _spread_column(table)
    spread = _unless_result(table, name, table.read(name, cells.spread, required=False), abs(home - away))
    total = _unless_result(table, "total", table.read("total", cells.number, required=False), home + away)
    if name == "away_spread":
        spread = spread.map(lambda points: points and -points)
    if table.has("favourite"):
        sides = (
            game["home_team"],
            game["away_team"],
            game["game_date"].map(lambda day: day and league.season_of(day)),
        )
        spread = table.combine("favourite", partial(_signed, league), spread, table.peek("favourite"), *sides)
    moneylines = table.read_odds("home_moneyline", "away_moneyline")
    return {
        "home_spread": spread,
        "total": total,
        "home_moneyline": moneylines[0],
        "away_moneyline": moneylines[1],
    }


def lines_of(
    table: Table, league: League, game: dict[str, Column], prices: dict[str, Column], *, is_all: bool
) -> Frames:
    """`is_all` says that the rows hold nothing else, so that one without a price is a fault."""
    is_priced = np.any([column.where(lambda price: price is not None) for column in prices.values()], axis=0)
    frames = table.frame(Line, is_priced | is_all, **game, is_closing=True, **prices)
    check_signs(table, league, frames[Line])
    return frames if is_all or is_priced[table.kept].any() else {}


def check_signs(table: Table, league: League, lines: pd.DataFrame, prefix: str = "") -> None:
    """`prefix` is what the names of the prices' columns begin with."""
    lines = lines.assign(
        lean=lambda it: (it["away_moneyline"] - it["home_moneyline"]).astype(float) * it["home_spread"]
    )
    lines = lines[lines["home_spread"].abs() > 0]
    if prefix or not table.has("favourite"):
        seasons = lines["game_date"].map(
            {day: league.season_of(day.date()) for day in lines["game_date"].unique()}
        )
        for season, of_season in lines.groupby(seasons):
            _check_favourites(table, of_season, league.season_name(int(str(season))), prefix)
    _check_against_moneylines(table, lines, prefix)


def _spread_column(table: Table, prefix: str = "") -> str:
    return next(
        (prefix + name for name in SPREAD_COLUMNS if table.has(prefix + name)), f"{prefix}home_spread"
    )


def _unless_result(table: Table, name: str, prices: Column, results: np.ndarray) -> Column:
    """Beside the scores, `total` and `spread` can be their sum and their difference."""
    numbers = abs(prices.numbers())
    known = table.kept & ~np.isnan(numbers + results)
    if (numbers == results)[known].sum() <= 0.9 * known.sum():
        return prices
    table.notes.append(
        f"The column {table.heading(name)} follows from the scores, so it is not read as a line."
    )
    return prices.map(lambda _: None)


def _signed(
    league: League, spread: float | None, favourite: str | None, home: str, away: str, season: int
) -> float | None:
    if not spread:
        return spread
    if favourite is None:
        raise InputError("the spread has no favourite; write home, away or the team")
    named = league.team_code(favourite, season) if league.knows(favourite) else favourite
    for sign, words in ((-1, (home, "home", "h")), (1, (away, "away", "a", "visitor", "v", "road"))):
        if team_key(named) in map(team_key, words):
            return sign * abs(spread)
    raise InputError(f"{favourite!r} is none of home, away, {home}, {away}")


def _check_favourites(table: Table, lines: pd.DataFrame, season: str, prefix: str) -> None:
    """A spread without a sign favours one side all season, and one with the other sign favours visitors."""
    share, unconfirmed = (lines["home_spread"] < 0).mean(), lines[~(lines["lean"] < 0)]
    heading = table.heading(_spread_column(table, prefix))
    where = f"row {lines['file_row'].min()}, column {heading}: in {season}, home is"
    is_telling = len(unconfirmed) >= MANY_GAMES or unconfirmed["game_date"].nunique() >= MANY_DAYS
    if is_telling and not 0.02 < share < 0.98:
        how_often = "always" if share > 0.5 else "never"
        remedy = "" if prefix else "add a column favourite, with home or away in each row, or "
        raise InputError(
            f"{where} {'' if share in (0, 1) else 'almost '}{how_often} favoured in {len(lines):,} games, so "
            f"the spreads seem to have no sign; {remedy}write them below zero where home is favoured"
        )
    if len(unconfirmed) >= WHOLE_SEASON and share < LEAST_HOME_SHARE:
        raise InputError(
            f"{where} favoured in only {share:.0%} of {len(lines):,} games; {_other_sign(table, prefix)}"
        )


def _check_against_moneylines(table: Table, lines: pd.DataFrame, prefix: str) -> None:
    is_contrary = lines["lean"][lines["home_spread"].abs() >= CLEAR_SPREAD].dropna() > 0
    if is_contrary.sum() >= 3 and is_contrary.mean() > MOST_CONTRARY:
        row = lines["file_row"][is_contrary.index[is_contrary]].min()
        is_reversed = is_contrary.mean() > 1 - MOST_CONTRARY and not table.has("favourite")
        heading = table.heading(_spread_column(table, prefix))
        raise InputError(
            f"row {row}, column {heading}: in {is_contrary.sum():,} rows "
            "it favours the team that the moneylines do not; "
            + (
                _which_is_reversed(table, lines, prefix)
                if is_reversed
                else "below zero means that home is favoured"
            )
        )


def _which_is_reversed(table: Table, lines: pd.DataFrame, prefix: str) -> str:
    """Over a season, the right prices favour home more often than not. Over less, either may be wrong."""
    is_season, favours_home = len(lines) >= WHOLE_SEASON, (lines["home_spread"] < 0).mean() > 0.5
    if table.has("team") or (is_season and not favours_home):
        return _other_sign(table, prefix)
    home, away = table.heading(f"{prefix}home_moneyline"), table.heading(f"{prefix}away_moneyline")
    swap = f"{option(home, f'{prefix}away_moneyline')} {option(away, f'{prefix}home_moneyline')}"
    other_moneylines = f"if the moneylines are the other way round, add {swap}"
    return (
        other_moneylines
        if is_season
        else f"check one game, and {other_moneylines}; or {_other_sign(table, prefix)}"
    )


def _other_sign(table: Table, prefix: str) -> str:
    name = _spread_column(table, prefix)
    if table.has("team"):
        return "write the spread below zero where the row's team is favoured"
    mend = option(
        table.heading(name), prefix + ("home_spread" if name.endswith("away_spread") else "away_spread")
    )
    return f"if its sign is the other way round, add {mend}"
