"""How ESPN knows a league: its addresses, its id, and its teams' ids."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any

from msgspec import Meta, field

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import League
from ranking_core.sources.feed import Options

# As in `s:40~l:46~t:9`, `.../leagues/SLUG/teams/9` and `www.espn.com/SLUG/player/...`.
LEAGUE_MARK = re.compile(r"(?<=~l:)\d+|(?<=/leagues/)[\w-]+|(?<=espn\.com/)[\w-]+(?=/player/)")
MonthKey = Annotated[str, Meta(pattern=r"^([1-9]|1[0-2])$")]


class EspnOptions(Options, frozen=True, kw_only=True):
    source = "espn"
    slug: Annotated[str, Meta(pattern=r"^[\w-]+$")]
    """The league's part of each address."""
    league_id: int
    first_season: int = 0
    first_season_with_lines: int = 0
    title_market: str | None = None
    """Its id among the league's futures."""
    fewest_priced_teams: dict[MonthKey, int] = field(default_factory=dict)
    """By month. Teams that are out of the race lose their price, and other months may have no market."""

    def __post_init__(self) -> None:
        if "futures" in self.topics and not self.title_market:
            raise ValueError("the topic futures needs a title_market")


def site_address(league: League) -> str:
    return f"https://site.api.espn.com/apis/site/v2/sports/basketball/{EspnOptions.of(league).slug}"


def core_address(league: League) -> str:
    return f"https://sports.core.api.espn.com/v2/sports/basketball/leagues/{EspnOptions.of(league).slug}"


@cache
def teams_by_id(league: League) -> dict[str, str]:
    return league.team_ids("espn")


def team_of(espn_id: str | int, league: League) -> str:
    if not (team := teams_by_id(league).get(str(espn_id))):
        raise InputError(f"team {espn_id!r} is not a franchise of the {league.title}")
    return team


def marks_in(body: bytes) -> list[str]:
    """Every uid and link, of a reply that carries no news of other leagues."""
    return re.findall(r'"(?:uid|href|\$ref)": ?"([^"]*)"', body.decode(errors="replace"))


def uid_of(league_entry: Mapping[str, Any]) -> str:
    """Of a reply's own entry for its league, which may have only an id."""
    return str(league_entry.get("uid") or f"~l:{league_entry.get('id')}")


def check_league(marks: Iterable[str | None], league: League) -> None:
    options = EspnOptions.of(league)
    refuse_other_league(marks, {str(options.league_id), options.slug}, league.title)


def refuse_other_league(marks: Iterable[str | None], own_names: set[str], title: str) -> None:
    """Leagues share team ids, so only a reply's uids and links tell whose it is. Not every reply has them."""
    named = {found[0] for mark in set(marks) if (found := LEAGUE_MARK.search(mark or ""))}
    if named and named.isdisjoint(own_names):
        raise SourceError(f"it tells of ESPN's league {' or '.join(sorted(named))}, not of the {title}")
