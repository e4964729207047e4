"""Where a league's teams are not at home, by the names that sources give to arenas and countries."""

import re
import unicodedata
from functools import cached_property, lru_cache

from msgspec import Struct

from ranking_core.leagues.calendar import Season
from ranking_core.leagues.teams import LAST_SEASON, Name


class Arenas(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    neutral: tuple[Name, ...] = ()
    """Those that are no team's home."""
    neutral_until: dict[Name, Season] = {}
    """Those that later became a team's home, each with its last season as a neutral one."""
    countries: tuple[Name, ...] = ()
    """Where any of its teams can be at home, in each spelling. With none, no game counts as abroad."""
    team_countries: dict[str, tuple[Name, ...]] = {}
    """By team: where else it can be at home."""

    def is_neutral(self, arena: str, season: int) -> bool:
        return season <= self._last_neutral_seasons.get(place_key(arena), 0)

    def is_abroad(self, country: str, home_team: str) -> bool:
        own = (*self.countries, *self.team_countries.get(home_team, ()))
        return bool(self.countries) and place_key(country) not in ("", *map(place_key, own))

    @cached_property
    def _last_neutral_seasons(self) -> dict[str, int]:
        seasons = dict.fromkeys(self.neutral, LAST_SEASON) | self.neutral_until
        return {place_key(arena): season for arena, season in seasons.items()}


@lru_cache(maxsize=1024)
def place_key(name: str) -> str:
    """The same for `The O2 Arena`, `O2 Arena (ENG)` and `O2 arena, London`, and with or without accents."""
    plain = unicodedata.normalize("NFKD", name).casefold().strip().removeprefix("the ")
    return "".join(filter(str.isalnum, re.split(r"[,(]", plain)[0]))
