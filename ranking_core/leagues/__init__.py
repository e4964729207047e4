"""The vocabulary: leagues, their seasons and their methods. Light to import."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from ranking_core.errors import InputError
from ranking_core.leagues import nba

Sport = Literal["nba", "cricket"]

# Each name is a module of ranking_core.methods.SPORT. The first is the default.
METHODS: dict[Sport, tuple[str, ...]] = {
    "nba": ("power", "bayes_ensemble", "ensemble", "teamrank", "elo", "massey", "colley", "pagerank", "wins"),
    "cricket": ("power", "icc", "t_index", "teamrank", "weighted_teamrank", "unified_teamrank", "elo"),
}


@dataclass(frozen=True)
class League:
    name: str
    title: str
    sport: Sport
    gender: Literal["men", "women"] = "men"
    format: Literal["test", "odi", "t20i"] | None = None

    @property
    def methods(self) -> tuple[str, ...]:
        return METHODS[self.sport]

    @property
    def family(self) -> tuple[str, ...]:
        """The leagues whose games inform this one's ratings: in cricket, every format of its gender."""
        return tuple(
            league.name
            for league in LEAGUES.values()
            if (league.sport, league.gender) == (self.sport, self.gender)
        )

    def season_of(self, day: date) -> int:
        """Every day is in one season: a cricket season is a calendar year."""
        return nba.season_of(day) if self.sport == "nba" else day.year

    def first_day(self, season: int) -> date:
        return nba.first_day(season) if self.sport == "nba" else date(season, 1, 1)

    def last_day(self, season: int) -> date:
        return self.first_day(season + 1) - timedelta(days=1)

    def has_method(self, name: str) -> bool:
        return name.lower() in self.methods

    def method_named(self, name: str | None) -> str:
        """A method as a user typed it, or the default."""
        if name and not self.has_method(name):
            raise InputError(f"{self.name} has no method {name!r}. Choose from: {', '.join(self.methods)}.")
        return name.lower() if name else self.methods[0]


NBA = League("nba", "NBA", "nba")
LEAGUES = {
    league.name: league
    for league in (
        NBA,
        League("test-men", "Men's Tests", "cricket", "men", "test"),
        League("odi-men", "Men's ODIs", "cricket", "men", "odi"),
        League("t20i-men", "Men's T20Is", "cricket", "men", "t20i"),
        League("test-women", "Women's Tests", "cricket", "women", "test"),
        League("odi-women", "Women's ODIs", "cricket", "women", "odi"),
        League("t20i-women", "Women's T20Is", "cricket", "women", "t20i"),
    )
}


def league_named(name: str) -> League:
    if name.lower() not in LEAGUES:
        raise InputError(f"There is no league {name!r}. Choose from: {', '.join(LEAGUES)}.")
    return LEAGUES[name.lower()]


def chosen_methods(leagues: Sequence[League], names: Sequence[str] | None) -> list[tuple[League, str]]:
    """Each league with those of the named methods that it has, or with all of its own."""
    for name in names or ():
        if not any(league.has_method(name) for league in leagues):
            leagues[0].method_named(name)
    pairs = [(league, name.lower()) for league in leagues for name in names or league.methods]
    return [(league, name) for league, name in dict.fromkeys(pairs) if league.has_method(name)]
