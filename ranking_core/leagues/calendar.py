"""When a league plays. Every day belongs to one season, which is named by the year in which it ends."""

from datetime import date, timedelta
from typing import Annotated

from msgspec import Meta, Struct

Month = Annotated[int, Meta(ge=1, le=12)]
Season = Annotated[int, Meta(ge=1800, le=2999)]
ALL_YEAR = tuple(range(1, 13))


class Calendar(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    first_month: Month = 1
    """A season takes over from the last on the first day of this month."""
    late_starts: tuple[date, ...] = ()
    """The first days of the seasons that took over later than that."""
    first_season: Season = 1900
    every_season_from: Season | None = None
    """From this season on, none has passed without a game."""
    longest_break: Annotated[int, Meta(ge=1)] | None = None
    """Days of its months without a result, after which some must be missing."""
    months: tuple[Month, ...] = ALL_YEAR
    """The months in which games can fall, in the season's order."""
    busy_months: tuple[Month, ...] = ()
    """Those that are sure to have games."""
    extra_months: tuple[date, ...] = ()
    """By their first days: months that had games though they are not among `months`."""
    idle_months: tuple[date, ...] = ()
    """By their first days: busy months that had none."""
    opens_within_days: int = 0
    """This long after a season's first day, its schedule must be out."""
    neutral_spans: tuple[tuple[date, date], ...] = ()
    """The first and last day of each time when all games were at one site."""

    def first_day(self, season: int) -> date:
        usual = date(season - (self.first_month > 1), self.first_month, 1)
        return next((day for day in self.late_starts if day.year == usual.year), usual)

    def last_day(self, season: int) -> date:
        return self.first_day(season + 1) - timedelta(days=1)

    def season_of(self, day: date) -> int:
        season = day.year + (self.first_month > 1)
        return season if day >= self.first_day(season) else season - 1

    def season_name(self, season: int) -> str:
        return f"{season - 1}-{season % 100:02}" if self.first_month > 1 else str(season)

    def must_have_games(self, season: int) -> bool:
        """Whether that season is sure to have games, once it is over."""
        return self.every_season_from is not None and season >= self.every_season_from

    def may_play_in(self, month: date) -> bool:
        return month.month in self.months or month.replace(day=1) in self.extra_months

    def must_play_in(self, month: date) -> bool:
        return month.month in self.busy_months and month.replace(day=1) not in self.idle_months

    def is_at_one_site(self, day: date) -> bool:
        return any(first <= day <= last for first, last in self.neutral_spans)

    @property
    def months_in_season(self) -> tuple[int, ...]:
        """Those in which news is due on any day: not the first and the last, which the season only enters."""
        return self.months if len(self.months) == len(ALL_YEAR) else self.months[1:-1]
