"""What day it is for a job. The service's days are New York's, whatever a league's own zone."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from typing import Self
from zoneinfo import ZoneInfo

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.settings import Settings

ZONE = ZoneInfo("America/New_York")
EARLIEST_ZONE = ZoneInfo("Pacific/Kiritimati")
MORNING = time(6)


def real_today() -> date:
    return datetime.now(ZONE).date()


def day_of(moment: datetime) -> date:
    """New York's, except that Airflow makes midnight UTC of a date that was given without a time."""
    in_utc = moment.astimezone(UTC)
    return (in_utc if in_utc.time() == time() else moment.astimezone(ZONE)).date()


def latest_date(league: League | None) -> date:
    """That a result can really have: today's in the league's zone, or for cricket anywhere."""
    zone = league.zone if league and league.sport != "cricket" else EARLIEST_ZONE
    return max(real_today(), datetime.now(zone).date())


@dataclass(frozen=True)
class Clock:
    """None can be made that is as of a day to come."""

    as_of: date
    pinned_day: date | None = None
    """RANKINGS_TODAY."""
    is_mirrored: bool = False
    """A mirror that is not pinned is taken to replay the morning that a run is as of."""
    replayed_day: date | None = None

    def __post_init__(self) -> None:
        if self.pinned_day and self.pinned_day > (today := real_today()):
            raise InputError(
                f"RANKINGS_TODAY, {self.pinned_day}, is in the future: today in New York is {today}."
            )
        self.refuse_future(self.as_of)

    @classmethod
    def of(cls, settings: Settings, as_of: date | None = None) -> Self:
        today = settings.today or real_today()
        clock = cls(today, settings.today, is_mirrored=bool(settings.mirror) and not settings.demo)
        return clock.on(as_of) if as_of else clock

    def on(self, day: date) -> Self:
        """The same clock, as of another morning."""
        return replace(self, as_of=day, replayed_day=day if self.is_mirrored else None)

    def refuse_future(self, *days: date | None) -> None:
        today = self.pinned_day or real_today()
        for day in days:
            if day and day > today:
                name = "RANKINGS_TODAY" if self.pinned_day else "today in New York"
                raise InputError(f"{day} is in the future: {name} is {today}.")

    @property
    def now(self) -> datetime:
        """It keeps running, so that a long job does not take a game that has begun for one to come."""
        day = self.pinned_day or self.replayed_day
        return datetime.combine(day, MORNING, ZONE) if day else datetime.now(ZONE)

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def is_live(self) -> bool:
        """Only a run as of today may fetch undated prices and reports, or add to the track record."""
        return self.as_of == self.today


def check_span(first: date | None, last: date | None) -> None:
    if first and last and first > last:
        raise InputError(f"The span runs backwards: {first} is after {last}.")
