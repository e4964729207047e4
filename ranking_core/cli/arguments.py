"""The arguments that several commands take."""

from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from ranking_core.jobs.context import Context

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


def parse_past_day(text: str) -> date:
    from ranking_core.jobs.clock import Clock
    from ranking_core.settings import load_settings

    return Clock.of(load_settings(), parse_day(text)).as_of


def day_option(name: str, text: str) -> Any:
    """For today or an earlier day."""
    return typer.Option(name, parser=parse_past_day, metavar="DATE", help=text)


AsOf = Annotated[date | None, day_option("--as-of", "The morning to stand on. Default: today in New York.")]
Leagues = Annotated[
    list[str] | None,
    typer.Option("--league", help="Repeat for several. Default: all that are on."),
]
League = Annotated[str | None, typer.Option("--league", help="Default: the first in RANKINGS_LEAGUES.")]
LeagueArgument = Annotated[str | None, typer.Argument(help="Default: the first in RANKINGS_LEAGUES.")]
Method = Annotated[str | None, typer.Option("--method", help="Default: the league's first.")]
Without = Annotated[
    list[str] | None,
    typer.Option(
        "--without",
        metavar="PLAYER[:UNTIL]",
        help="What if out until that date, or for the season. Repeatable.",
    ),
]
Joining = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="PLAYER:TEAM", help="What if on that team from now on. Repeatable."),
]
FormatOption = Annotated[OutputFormat, typer.Option("--format", case_sensitive=False)]


def job_context(as_of: date | None = None) -> AbstractContextManager[Context]:
    """Imported here, so that `--help` loads neither the settings nor the database's driver."""
    from ranking_core.jobs.context import open_context

    return open_context(as_of=as_of)
