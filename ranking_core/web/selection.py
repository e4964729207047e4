"""What a reader has asked to see, and the values that this gives to the page's queries."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from pydantic import BaseModel, Field, field_validator

from ranking_core.leagues import League, league_named
from ranking_core.store.database import Database
from ranking_core.store.published.reports import Report, read_report

YEAR = timedelta(days=365)
CRICKET_YEARS = 4
CALIBRATION_YEARS = 10
"""In cricket, where one year has too few matches to fill ten bands."""

Day = Annotated[date, Field(ge=date(1800, 1, 1), le=date(9000, 1, 1))]
Name = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
Sort = Literal[
    "rank_change", "wins", "rating", "full_strength_rating", "offence", "defence", "expected_wins",
    "playoff_probability", "title_probability", "market_title_probability",
]  # fmt: skip


class Choice(BaseModel):
    """The query string of every view and every download."""

    league: Name = "nba"
    method: Name | None = None
    date: Day | None = None
    team: Name | None = None
    season: Annotated[int, Field(ge=1800, le=9000)] | None = None
    sort: Sort | None = None

    @field_validator("date", "season", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: object) -> object:
        """A form sends its empty fields too."""
        return value or None

    def link(self, path: str, **changes: object) -> str:
        """A link keeps the league, method and date. The rest belongs to one view, and must be passed on."""
        kept = {"league": self.league, "method": self.method, "date": self.date}
        query = {name: value for name, value in (kept | changes).items() if value}
        return f"{path}?{urlencode(query)}"


@dataclass(frozen=True)
class Selection:
    """A choice with its gaps filled from the database."""

    database: Database
    choice: Choice
    league: League
    method: str
    day: date
    as_of: date | None
    """The date of the table that stood on `day`, if one did."""
    first_as_of: date | None

    @property
    def season(self) -> int:
        return self.choice.season or self.league.season_of(self.as_of or self.day)

    def choosing(self, **changes: object) -> "Selection":
        return replace(self, choice=self.choice.model_copy(update=changes))

    def report(self, name: str) -> Report:
        return read_report(self.database, name, self._values())

    def download_link(self, name: str) -> str:
        """Names the day, so that the file is what the view showed even after tonight's run."""
        return self.choice.link(
            f"{name}.csv", date=self.day, team=self.choice.team, season=self.choice.season
        )

    def _values(self) -> dict[str, Any]:
        as_of, is_nba = self.as_of or self.day, self.league.sport == "basketball"
        earliest = as_of - (YEAR if is_nba else CRICKET_YEARS * YEAR)
        return {
            "league": self.league.name,
            "method": self.method,
            "methods": list(self.league.methods),
            "team": self.choice.team,
            "day": self.day,
            "as_of": as_of,
            "season": self.season,
            "record_from": self.league.first_day(self.season) if is_nba else earliest,
            "calibration_from": self.season if is_nba else self.season - CALIBRATION_YEARS + 1,
            "chart_from": earliest,
            "trend_step_days": 5 if is_nba else 30,
        }


def select(database: Database, choice: Choice) -> Selection:
    league = league_named(choice.league)
    method = league.method_named(choice.method)
    dates = read_report(database, "dates", {"league": league.name, "method": method, "day": choice.date})
    return Selection(database, choice, league, method, **dates.rows[0])
