"""What a reader has asked to see, and the values that this gives to the page's queries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from pydantic import BaseModel, Field, field_validator

from ranking_core.errors import InputError
from ranking_core.leagues import League, league_named
from ranking_core.leagues.teams import Team
from ranking_core.store.database import Database
from ranking_core.store.published.records import NATIONS_YEARS, YEAR, record_from
from ranking_core.store.published.reports import Report, read_report

CALIBRATION_SEASONS = 10
"""Outside basketball, where one season has too few games to fill ten bands."""

Day = Annotated[date, Field(ge=date(1800, 1, 1), le=date(9000, 1, 1))]
Name = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
Names = Annotated[list[Name], Field(max_length=100)]
Sort = Literal[
    "rank_change", "wins", "rating", "tonight_rating", "full_strength_rating", "offence", "defence",
    "expected_wins", "playoff_probability", "title_probability", "market_title_probability",
]  # fmt: skip


class Choice(BaseModel):
    """The query string of every view and every download."""

    league: Name | None = None
    method: Name | None = None
    date: Day | None = None
    team: Name | None = None
    season: Annotated[int, Field(ge=1800, le=9000)] | None = None
    sort: Sort | None = None
    # The what-if form. `until` goes with `without`, and `joins` with `player`.
    without: Names = []
    until: Names = []
    player: Names = []
    joins: Names = []
    win: Names = []

    @field_validator("date", "season", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: object) -> object:
        """A form sends its empty fields too."""
        return value or None

    def link(self, path: str, **changes: object) -> str:
        """A link keeps the league, method and date. The rest belongs to one view, and must be passed on."""
        kept = {"league": self.league, "method": self.method, "date": self.date}
        query = {name: value for name, value in (kept | changes).items() if value}
        return f"{path}?{urlencode(query, doseq=True)}"


@dataclass(frozen=True)
class Selection:
    """A choice with its gaps filled from the database."""

    database: Database
    leagues: Sequence[League]
    """All that are on."""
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

    def team(self, code: str, day: date | None = None) -> Team:
        """As it was on that day, or else on the date of the table."""
        return self.league.team_in(code, self.league.season_of(day or self.as_of or self.day))

    def choosing(self, **changes: object) -> Selection:
        return replace(self, choice=self.choice.model_copy(update=changes))

    def report(self, name: str) -> Report:
        return read_report(self.database, name, self._values())

    def download_link(self, name: str) -> str:
        """Names the day, so that the file is what the view showed even after tonight's run."""
        return self.choice.link(
            f"{name}.csv", date=self.day, team=self.choice.team, season=self.choice.season
        )

    def _values(self) -> dict[str, Any]:
        league, as_of = self.league, self.as_of or self.day
        earliest = as_of - (NATIONS_YEARS * YEAR if league.has_nations else YEAR)
        calibration_seasons = 1 if league.sport == "basketball" else CALIBRATION_SEASONS
        return {
            "leagues": [other.name for other in self.leagues],
            "pipelines": list(dict.fromkeys(other.pipeline for other in self.leagues)),
            "league": league.name,
            "pipeline": league.pipeline,
            "method": self.method,
            "methods": list(league.methods),
            "team": self.choice.team,
            "day": self.day,
            "chosen_day": self.choice.date,
            "as_of": as_of,
            "season": self.season,
            "record_from": record_from(league, as_of),
            "calibration_from": self.season - calibration_seasons + 1,
            "chart_from": earliest,
            "trend_step_days": 30 if league.has_nations else 5,
            "longest_break_days": _longest_break_days(league),
        }


def select(database: Database, leagues: Sequence[League], choice: Choice) -> Selection:
    league = league_named(choice.league, leagues)
    method = (choice.method or league.methods[0]).lower()
    if method not in league.methods:
        published = ", ".join(league.methods)
        raise InputError(f"{league.name} has no method {method!r} on the page. Choose from: {published}.")
    dates = read_report(database, "dates", {"league": league.name, "method": method, "day": choice.date})
    return Selection(database, leagues, choice, league, method, **dates.rows[0]).choosing(league=league.name)


def _longest_break_days(league: League) -> int:
    """A league whose off-season is long, or not declared, may rest for most of a year."""
    idle_months = 12 - len(league.calendar.months)
    return 150 if league.has_nations or 0 < idle_months <= 3 else YEAR.days
