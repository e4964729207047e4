"""Reads a league's TOML file. Whatever is wrong with it is told with the key's name."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args, get_type_hints
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec

from ranking_core.errors import InputError
from ranking_core.leagues.calendar import Season
from ranking_core.leagues.league import IDENTIFIER, CricketFormat, League
from ranking_core.leagues.records import Topic
from ranking_core.leagues.rules import Rules, Tiebreaker
from ranking_core.leagues.teams import team_key

MAX_BYTES = 2**20
CHOICES = {
    **{key: get_type_hints(League)[key] for key in ("sport", "gender")},
    **{"format": CricketFormat, "seeding": get_type_hints(Rules)["seeding"], "topics": Topic},
    **dict.fromkeys(("tiebreakers", "tiebreakers_of_three"), Tiebreaker),
}


def read_declaration(path: Path) -> League:
    try:
        if not path.is_file():
            raise InputError("there is no such file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError("it is over the limit of 1 MiB")
        keys = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        name = keys.setdefault("name", path.stem.lower())
        if not re.fullmatch(IDENTIFIER, str(name)):
            raise InputError(f"name: {name!r} must be small letters and digits, which - or _ may join")
        for method, constants in checked(keys.get("constants", {}), dict[str, Any], "constants").items():
            for key, value in checked(constants, dict[str, Any], f"constants.{method}").items():
                checked(value, float, f"constants.{method}.{key}")
        league: League = checked(
            {"title": name, "pipeline": name, "game_id_suffix": f"-{name}"} | keys, League
        )
        if fault := next(_faults(league), None):
            raise InputError(fault)
    except (InputError, OSError, ValueError) as error:
        raise InputError(f"The league in {path} cannot be used: {error}.") from None
    return league


def checked(value: object, kind: Any, key: str = "") -> Any:
    """`value`, which stands under `key`, as a `kind`."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        problem, _, inside = str(error).partition(" - at ")
        place = key + inside.rpartition("$")[2].rstrip("`")
        if field := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", problem):
            place += f".{field[2]}"
            problem = "there is no such key" if field[1] == "contains unknown" else "it is missing"
        if problem.startswith("Invalid enum") and (kind := CHOICES.get(re.sub(r".*\.|\[.*", "", place))):
            problem = f"{problem.removeprefix('Invalid enum value ')} is none of {', '.join(get_args(kind))}"
        raise InputError(f"{place.lstrip('.')}: {problem[0].lower()}{problem[1:].replace('`', '')}") from None


def _faults(league: League) -> Iterator[str]:
    try:
        ZoneInfo(league.time_zone)
    except ZoneInfoNotFoundError, ValueError, OSError:
        yield f"time_zone: {league.time_zone!r} is not a zone such as Europe/London"
    if (league.sport == "cricket") != (league.format is not None):
        yield "format: a cricket league needs one, and no other has one"
    if league.sport == "cricket" and league.calendar.first_month != 1:
        yield "calendar.first_month: a cricket season is a calendar year"
    if league.sport == "basketball" and league.allows_draws:
        yield "games.draws: a game of basketball has a winner"
    for key in ("scores", "totals"):
        lowest, highest = getattr(league.games, key)
        if lowest > highest:
            yield f"games.{key}: the lowest comes first"
    for key, names in {"methods": league.declared_methods, "constants": league.constants}.items():
        for name in names:
            if name not in league.available_methods:
                yield f"{key}: there is no method {name!r}; choose from {', '.join(league.available_methods)}"
    for source, options in league.sources.items():
        if "topics" not in options:
            yield f"sources.{source}.topics: it is missing"
        checked(options["topics"], tuple[Topic, ...], f"sources.{source}.topics")
    yield from _team_faults(league)
    yield from _rule_faults(league)


def _team_faults(league: League) -> Iterator[str]:
    if league.sport == "basketball" and not league.teams:
        yield 'teams: a basketball league must list them; without a list, use sport = "generic"'
    codes = (team if isinstance(team, str) else team.code or team.name for team in league.declared_teams)
    for code, count in Counter(map(team_key, codes)).items():
        if count > 1:
            yield f"teams: {code!r} is there twice"
    for code in league.arenas.team_countries:
        if code not in league.teams:
            yield f"arenas.team_countries: {code!r} is not the code of a team"
    for code, team in league.teams.items():
        if team.first_season > team.last_season:
            yield f"teams: the first_season of {code} is after its last_season"
        for spelling in (code, team.name, *team.aliases):  # Two teams may share a nickname.
            if (other := league.team_code(spelling, team.last_season)) != code:
                yield f"teams: {spelling!r} is also a name of {other}"


def _rule_faults(league: League) -> Iterator[str]:
    """The rules are tried in each season in which they or the teams change."""
    changes = {league.calendar.first_season}
    for number, entry in enumerate(league.declared_rules):
        span = {
            key: checked(entry[key], Season, f"rules[{number}].{key}") for key in {"from", "to"} & {*entry}
        }
        checked({key: entry[key] for key in entry.keys() - span}, Rules, f"rules[{number}]")
        changes |= {season + (key == "to") for key, season in span.items()}
    for team in league.teams.values() if league.declared_rules else ():
        changes |= {team.first_season, team.last_season + 1, *team.absent_seasons}
    for season in sorted(season for season in changes if season >= league.calendar.first_season):
        season_format = league.season_format(season)
        if season_format.rules.playoff_teams and league.sport != "basketball":
            yield "rules.playoff_teams: only basketball's seasons are simulated"
        if fault := season_format.fault():
            yield f"rules.{fault} (in {league.season_name(season)})"
