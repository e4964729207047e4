"""The arguments that several commands take."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Any

import typer

from ranking_core.leagues import LEAGUES, League, league_named

EARLIEST_YEAR, LATEST_YEAR = 1800, 2999


class OutputFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def parse_day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date like 2024-03-31.") from None
    if not EARLIEST_YEAR <= day.year <= LATEST_YEAR:
        raise typer.BadParameter(f"{text} is not between {EARLIEST_YEAR} and {LATEST_YEAR}.")
    return day


def day_option(name: str, text: str) -> Any:
    return typer.Option(name, parser=parse_day, metavar="DATE", help=text)


AsOf = Annotated[date | None, day_option("--as-of", "The morning to stand on. Default: today in New York.")]
Leagues = Annotated[
    list[str] | None,
    typer.Option("--league", help=f"Repeat for several. Default: all of {', '.join(LEAGUES)}."),
]
Method = Annotated[str | None, typer.Option("--method", help="Default: power.")]
FormatOption = Annotated[OutputFormat, typer.Option("--format", case_sensitive=False)]


def leagues_named(names: list[str] | None) -> list[League]:
    return list(dict.fromkeys(map(league_named, names or LEAGUES)))
