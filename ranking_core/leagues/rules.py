"""How long a season is, and how it finds its champion."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ranking_core.leagues.teams import Team

Tiebreaker = Literal[
    "head_to_head", "division_winner", "division_record", "conference_record", "own_conference_eligible",
    "other_conference_eligible", "winning_opponents", "head_to_head_points", "point_differential",
]  # fmt: skip
Courts = Annotated[str, Meta(pattern=r"^[HAN]([HAN][HAN])*$", max_length=21)]
"""A series, as the higher seed's games at home, away and on a neutral floor: `HHAAH` is a best of five."""
Days = Annotated[int, Meta(ge=0, le=366)]
PLAY_IN_GAMES = 3
PLAY_IN_EXTRA_PLACES = 2


class Forfeit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A regular game that was awarded without being played. The teams are given by their codes."""

    date: datetime.date
    home: str
    away: str
    winner: str


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The keys of `[[rules]]`, beside `from` and `to`. A later entry overrides an earlier one's keys."""

    games_per_team: Annotated[int, Meta(ge=0, le=127)] = 0
    """In the regular season. Zero if it is not fixed."""
    regular_games: Annotated[int, Meta(ge=0)] = 0
    """Of the whole league, in a season in which some were never played."""
    forfeits: tuple[Forfeit, ...] = ()
    """They count in the standings, with no points, and in no rating."""
    unscheduled_days_before_end: Days | None = None
    """When games that have no date yet are expected. By default, halfway through what is left."""
    seeding: Literal["conference", "league"] = "league"
    """Among which teams places and seeds are counted. Seeded by conference, only the final crosses over."""
    playoff_teams: Annotated[int, Meta(ge=0, le=64)] = 0
    """Of each conference, or of the league."""
    series: tuple[Courts, ...] = ()
    """One for each round."""
    byes: tuple[Annotated[int, Meta(ge=0, le=64)], ...] = ()
    """How many rounds each of the first seeds sits out."""
    reseeds: bool = False
    """Whether the best seed left meets the worst in each round. Otherwise the bracket is fixed."""
    has_play_in: bool = False
    """The last two seeds go to the winners of three games among the four teams nearest the cut."""
    round_days: tuple[Days, ...] = ()
    """From the regular season's last game to the middle of the play-in, if any, and of each round."""
    tiebreakers: tuple[Tiebreaker, ...] = ("head_to_head", "point_differential")
    """In order. Lots are drawn after the last."""
    tiebreakers_of_three: tuple[Tiebreaker, ...] = ()
    """For three teams or more, where those differ."""
    has_cup: bool = False
    """A cup ends in a final that does not count in the standings."""
    cup_final: datetime.date | None = None
    """Its day, on which there is no other game. Some files list it as a regular game."""
    is_cup_neutral: bool = True
    """Whether that final is on a neutral floor."""
    cup_week_games: int = 0
    """Regular games that are left off the schedule until the cup's groups have been played."""
    cup_week: tuple[datetime.date, datetime.date] | None = None
    """Their first and last day, where the league has named them."""
    not_simulated: str = ""
    """Why these seasons get no odds."""


@dataclass(frozen=True)
class SeasonFormat:
    """One season's teams, by code and in the order of their codes, under its rules."""

    rules: Rules
    teams: Mapping[str, Team]

    @cached_property
    def groups(self) -> dict[str, str]:
        """Each team's seeding group: its conference, or an empty name where the league has one table."""
        is_split = self.rules.seeding == "conference"
        return {code: team.conference if is_split else "" for code, team in self.teams.items()}

    @property
    def group_count(self) -> int:
        return len(set(self.groups.values()))

    @property
    def regular_games(self) -> int:
        return self.rules.regular_games or len(self.teams) * self.rules.games_per_team // 2

    @property
    def postseason_places(self) -> int:
        """How many teams of a group play on after the regular season."""
        return self.rules.playoff_teams + PLAY_IN_EXTRA_PLACES * self.rules.has_play_in

    @property
    def play_in_games(self) -> int:
        return PLAY_IN_GAMES * self.group_count * self.rules.has_play_in

    @property
    def playoff_series(self) -> int:
        return max(self.rules.playoff_teams * self.group_count - 1, 0)

    def fault(self) -> str | None:
        """What is wrong with the rules, beginning with the key to mend."""
        rules, sizes = self.rules, [list(self.groups.values()).count(name) for name in self.groups.values()]
        for forfeit in rules.forfeits:
            sides = {forfeit.home, forfeit.away} & self.teams.keys()
            if len(sides) != 2 or forfeit.winner not in sides:
                return f"forfeits: on {forfeit.date}, give the codes of two teams, and one of them as winner"
        if not (rules.playoff_teams or rules.series) or not self.teams:
            return None
        if rules.seeding == "conference" and (self.group_count != 2 or "" in self.groups.values()):
            return "seeding: by conference needs two conferences, and a `conference` for every team"
        if rules.playoff_teams < 2 and (rules.has_play_in or not self.playoff_series):
            return "playoff_teams: a final needs two teams, and a play-in two seeds to play for"
        if self.postseason_places > min(sizes):
            return f"playoff_teams: {self.postseason_places} teams cannot play on, out of {min(sizes)}"
        if rules.round_days and len(rules.round_days) != len(rules.series) + rules.has_play_in:
            return "round_days: give one number for each round, and one for a play-in"
        if list(rules.round_days) != sorted(rules.round_days):
            return "round_days: each counts from the regular season's last game, so they must not fall"
        if list(rules.byes) != sorted(rules.byes, reverse=True):
            return "byes: no seed can sit out more rounds than a better one"
        slots = sum(2**rounds for rounds in rules.byes) + rules.playoff_teams - len(rules.byes)
        if len(rules.byes) > rules.playoff_teams or slots * self.group_count != 2 ** len(rules.series):
            return (
                f"series: {len(rules.series)} rounds do not take {rules.playoff_teams * self.group_count} "
                "teams to one champion; change `series`, `playoff_teams` or `byes`"
            )
        return None
