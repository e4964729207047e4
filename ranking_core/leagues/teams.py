"""A franchise through the years. It keeps one code, whatever it has been called."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from ranking_core.leagues.calendar import Season

Name = Annotated[str, Meta(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*\S[^\x00-\x1f]*$")]
LAST_SEASON = 2999
_PLAIN = str.maketrans("‘’–—−", "''---", ".")


class Arena(NamedTuple):
    latitude: float
    longitude: float
    altitude_m: float


class Era(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a franchise was up to a season. What it leaves out was as it is today."""

    to: Season
    name: Name | None = None
    nickname: Name | None = None
    aliases: tuple[Name, ...] = ()
    conference: Name | None = None
    arena: Arena | None = None


class Team(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    code: str = ""
    """What the tables call it in every season. By default, its name."""
    nickname: str = ""
    """The end of its name, for where there is little room."""
    aliases: tuple[Name, ...] = ()
    first_season: Season = 1800
    last_season: Season = LAST_SEASON
    absent_seasons: tuple[Season, ...] = ()
    conference: str = ""
    division: str = ""
    arena: Arena | None = None
    home_cities: tuple[Name, ...] = ()
    """For a source that names a match's city and not its home side."""
    ids: dict[str, int] = {}
    """Its id with each issuer, such as `espn`."""
    formerly: tuple[Era, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.code, self.name, self.nickname, *self.aliases)))

    def plays_in(self, season: int) -> bool:
        return self.first_season <= season <= self.last_season and season not in self.absent_seasons

    def as_in(self, season: int) -> Team:
        """With the name, conference and arena of that season."""
        era = min((era for era in self.formerly if season <= era.to), key=lambda era: era.to, default=None)
        if era is None:
            return self
        return replace(
            self,
            name=era.name or self.name,
            nickname=era.nickname
            or (self.nickname if (era.name or self.name).endswith(self.nickname) else ""),
            aliases=era.aliases,
            conference=era.conference or self.conference,
            arena=era.arena or self.arena,
        )

    def names(self, first_season: int) -> Iterator[tuple[str, int, int]]:
        """Each name, with the first and last season of an unbroken run under it."""
        seasons = range(max(first_season, self.first_season), self.last_season + 1)
        for name, run in groupby(seasons, lambda season: self.plays_in(season) and self.as_in(season).name):
            if isinstance(name, str):
                first, *others = run
                yield name, first, max(others, default=first)


def team_key(spelling: str) -> str:
    """A name without its letter case, full stops, stray spaces, and typographic quotes and dashes."""
    return " ".join(unicodedata.normalize("NFKC", spelling).casefold().translate(_PLAIN).split())
