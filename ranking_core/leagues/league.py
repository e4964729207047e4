"""A league, as its declaration gives it. docs/leagues.md describes the keys."""

from collections.abc import Sequence
from datetime import date
from difflib import get_close_matches
from functools import cached_property
from importlib.metadata import EntryPoint
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ranking_core.errors import InputError
from ranking_core.leagues.arenas import Arenas
from ranking_core.leagues.calendar import Calendar
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.method_names import Sport, built_in_methods, installed_methods
from ranking_core.leagues.records import Stage, Topic
from ranking_core.leagues.rules import Rules, SeasonFormat
from ranking_core.leagues.teams import LAST_SEASON, Name, Team, team_key

IDENTIFIER = r"[a-z][a-z0-9]*([-_][a-z0-9]+)*"
Identifier = Annotated[str, Meta(pattern=f"^{IDENTIFIER}$", max_length=40)]
CricketFormat = Literal["test", "odi", "t20i"]
PLAYERS_ON_COURT = 5


class GameRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The length of a game, and the limits within which its figures can be believed."""

    minutes: Annotated[int, Meta(ge=1, le=60)] = 40
    overtime_minutes: Annotated[int, Meta(ge=1, le=20)] = 5
    draws: bool | None = None
    """Whether a game can end level. By default it can, except in basketball."""
    doubleheaders: bool = False
    """Whether two teams can meet twice on one date."""
    scores: tuple[int, int] = (0, 9999)
    """One side's lowest and highest."""
    totals: tuple[int, int] = (0, 9999)
    """The lowest and highest line on both sides' points together."""
    largest_spread: int = 9999

    @property
    def team_minutes(self) -> int:
        """Of basketball's five positions together, without overtime."""
        return PLAYERS_ON_COURT * self.minutes

    @property
    def team_overtime_minutes(self) -> int:
        return PLAYERS_ON_COURT * self.overtime_minutes


class League(Struct, frozen=True, eq=False, kw_only=True, forbid_unknown_fields=True, dict=True):
    name: Identifier
    title: Name
    sport: Sport = "generic"
    gender: Literal["men", "women"] = "men"
    format: CricketFormat | None = None
    """In cricket. A club's twenty overs are `t20i` too."""
    time_zone: str = "UTC"
    """A game's date is its date here."""
    default_place: int | None = None
    """Its place among the leagues that are on by default."""
    pipeline: Identifier
    """Leagues that share one are scraped together. It begins the ids of their DAGs."""
    rated_with: tuple[Identifier, ...] = ()
    game_id_suffix: str
    """Keeps apart the games of two leagues whose teams share codes."""
    calendar: Calendar = Calendar()
    games: GameRules = GameRules()
    arenas: Arenas = field(default_factory=Arenas)
    declared_teams: tuple[Team | Name, ...] = field(name="teams", default=())
    declared_rules: tuple[dict[str, Any], ...] = field(name="rules", default=())
    declared_methods: tuple[str, ...] = field(name="methods", default=())
    constants: dict[str, dict[str, float]] = {}
    """By method: untuned values that replace its own, until there is a fit."""
    sources: dict[str, dict[str, Any]] = {}
    """By source: the `topics` that it has, and what else it must know to find this league."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, League) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"League({self.name!r})"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def has_nations(self) -> bool:
        """Cricket's nations are the sport's own vocabulary. A league of clubs lists its teams."""
        return self.sport == "cricket" and not self.declared_teams

    @property
    def takes_any_team(self) -> bool:
        return self.sport == "generic" and not self.declared_teams

    @property
    def has_fixtures(self) -> bool:
        """Whether games are known before they are played. No source gives cricket's."""
        return self.sport != "cricket"

    @property
    def allows_draws(self) -> bool:
        if self.sport == "cricket":
            return self.format == "test"
        return self.sport == "generic" if self.games.draws is None else self.games.draws

    @property
    def family(self) -> tuple[str, ...]:
        """The leagues whose games inform this one's ratings, itself included."""
        return (self.name, *self.rated_with)

    @cached_property
    def topics(self) -> frozenset[Topic]:
        return frozenset(topic for options in self.sources.values() for topic in options["topics"])

    @cached_property
    def methods(self) -> tuple[str, ...]:
        """Those that each night publishes. The first is the default."""
        chosen = self.declared_methods or built_in_methods(self.sport)
        return tuple(dict.fromkeys((*chosen, *installed_methods(self.sport))))

    @cached_property
    def available_methods(self) -> dict[str, EntryPoint]:
        """Those that can be asked for by name."""
        return built_in_methods(self.sport) | installed_methods(self.sport)

    def has_method(self, name: str) -> bool:
        return name.lower() in self.available_methods

    def method_named(self, name: str | None) -> str:
        """A method as a user typed it, or the default."""
        if name and not self.has_method(name):
            choices = ", ".join(self.available_methods)
            raise InputError(f"{self.name} has no method {name!r}. Choose from: {choices}.")
        return name.lower() if name else self.methods[0]

    def season_of(self, day: date) -> int:
        return self.calendar.season_of(day)

    def first_day(self, season: int) -> date:
        return self.calendar.first_day(season)

    def last_day(self, season: int) -> date:
        return self.calendar.last_day(season)

    def season_name(self, season: int) -> str:
        return self.calendar.season_name(season)

    def season_format(self, season: int) -> SeasonFormat:
        keys: dict[str, Any] = {}
        for entry in self.declared_rules:
            if entry.get("from", season) <= season <= entry.get("to", LAST_SEASON):
                keys |= {key: value for key, value in entry.items() if key not in ("from", "to")}
        return SeasonFormat(msgspec.convert(keys, Rules), self.teams_in(season))

    @property
    def has_playoffs(self) -> bool:
        """In any season. Only such a league gets standings and season odds."""
        return any(entry.get("playoff_teams") for entry in self.declared_rules)

    @property
    def most_games_per_team(self) -> int:
        """In any regular season. Zero if that is not fixed."""
        return max((entry.get("games_per_team", 0) for entry in self.declared_rules), default=0)

    @cached_property
    def teams(self) -> dict[str, Team]:
        """Every declared franchise, by code. A league that declares none takes any team."""
        teams = (Team(name=team) if isinstance(team, str) else team for team in self.declared_teams)
        coded = (replace(team, code=team.code or team.name) for team in teams)
        return {team.code: team for team in sorted(coded, key=lambda team: team.code)}

    def teams_in(self, season: int) -> dict[str, Team]:
        """The declared teams of a season, as they were then."""
        return {code: team.as_in(season) for code, team in self.teams.items() if team.plays_in(season)}

    def team_in(self, code: str, season: int) -> Team:
        """As it was then. A team that is not declared has only its name."""
        return self.teams[code].as_in(season) if code in self.teams else Team(name=code, code=code)

    def team_code(self, spelling: str, season: int | None = None) -> str:
        """The team that a code, name or nickname stands for, past or present.

        Where two have borne it, it is the one that did in `season`, or else the latest.
        """
        if not self.teams:
            return nations.nation(spelling) if self.has_nations else " ".join(spelling.split())
        key = team_key(spelling)
        if key not in self._bearers:
            [nearest, *_] = self._bearers[get_close_matches(key, self._bearers, n=1, cutoff=0)[0]]
            name = f" ({nearest.name})" if nearest.name != nearest.code else ""
            raise InputError(f"unknown team {spelling!r}; the nearest is {nearest.code}{name}")
        bearers = self._bearers[key]
        if season is not None and len(bearers) > 1:
            playing = [team for team in bearers if team.plays_in(season)]
            bearers = (
                [t for t in playing if key in map(team_key, t.as_in(season).spellings)] or playing or bearers
            )
        return bearers[0].code

    def knows(self, spelling: str) -> bool:
        """Whether it is a name of a declared team, past or present."""
        return team_key(spelling) in self._bearers

    def team_among(self, spelling: str, teams: Sequence[str], season: int | None = None) -> str:
        """The one of `teams` that a user means."""
        team = self.team_code(spelling, season)
        if found := {team_key(other): other for other in teams}.get(team_key(team)):
            return found
        when = f" in {self.season_name(season)}" if season else ""
        hint = "".join(f"; the nearest is {nearest}" for nearest in get_close_matches(team, teams, 1))
        raise InputError(f"{team} is not among the teams of {self.name}{when}{hint}.")

    def team_ids(self, issuer: str) -> dict[str, str]:
        """Each team's code, by that issuer's id for it."""
        return {str(team.ids[issuer]): code for code, team in self.teams.items() if issuer in team.ids}

    def game_id(self, day: date, team: str, other_team: str, number: int = 1) -> str:
        """One id whatever the source. The teams are sorted, since sources differ on a neutral game's home.

        `number` counts the games of a doubleheader.
        """
        sides = sorted(map(team_key, (team, other_team)) if self.sport == "generic" else (team, other_team))
        return "-".join((day.isoformat(), *sides, *[str(number)] * (number > 1))) + self.game_id_suffix

    def is_neutral_by_rule(self, day: date, stage: Stage, arena: str | None = None) -> bool:
        """Whether a game had no home side, though files and some sources name one."""
        season = self.season_of(day)
        is_neutral_final = stage == "cup_final" and self.season_format(season).rules.is_cup_neutral
        is_neutral_arena = bool(arena and self.arenas.is_neutral(arena, season))
        return is_neutral_final or is_neutral_arena or self.calendar.is_at_one_site(day)

    @cached_property
    def _bearers(self) -> dict[str, list[Team]]:
        """By spelling: the teams that have borne it, the latest first."""
        borne = [
            (season, team_key(spelling), team)
            for team in self.teams.values()
            for season in (team.last_season, *(era.to for era in team.formerly))
            for spelling in team.as_in(season).spellings
        ]
        bearers: dict[str, dict[str, Team]] = {}
        for _, key, team in sorted(borne, key=lambda bearer: -bearer[0]):
            bearers.setdefault(key, {}).setdefault(team.code, team)
        return {key: list(teams.values()) for key, teams in bearers.items()}
