"""What Basketball-Reference's pages have in common."""

from datetime import date
from typing import Annotated

from bs4 import Tag
from msgspec import Meta, field

from ranking_core.leagues.calendar import Month
from ranking_core.sources.feed import Options
from ranking_core.sources.http.markup import text_of

SITE = "https://www.basketball-reference.com"

SeasonKey = Annotated[str, Meta(pattern=r"^\d{4}$")]


class ReferenceOptions(Options, frozen=True, kw_only=True):
    """Its schedules name no stage, so most of these tell the stage from the date."""

    source = "basketball_reference"
    prefix: Annotated[str, Meta(pattern=r"^[\w-]+(/[\w-]+)*$")]
    """A schedule's path, up to the season."""
    last_regular_month: Month
    late_ends: tuple[date, ...] = ()
    """The last days of the regular seasons that ended after that month."""
    play_in_days: dict[SeasonKey, int] = field(default_factory=dict)
    """By season, where the play-in was not the one of the league's rules."""
    cup_month: Month | None = None
    cup_arena: str | None = None
    """Where the cup's last games are played."""
    overseas_before_hour: Annotated[int, Meta(ge=0, le=23)] = 0
    """On a weekday that is no holiday, only a game overseas begins before this hour of the league's time."""
    site_codes: dict[str, dict[SeasonKey, str]] = field(default_factory=dict)
    """The site's codes for a team, where they are not ours, by the first season of each."""


def cells_of(row: Tag) -> dict[str, str]:
    """A row's text by each cell's `data-stat`, which stays the same when columns are added."""
    return {str(cell["data-stat"]): text_of(cell) for cell in row.find_all(True, {"data-stat": True})}
