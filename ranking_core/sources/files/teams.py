"""A table's teams: by code, name, place or id."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ranking_core.leagues import League
from ranking_core.leagues.teams import LAST_SEASON, Team, team_key
from ranking_core.sources.files.file_format import read_days
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column
from ranking_core.sources.files.tabular.table import Table

STATS = "stats"
"""The issuer whose ids are long enough to stand for a team in any column."""
Bearers = list[tuple[Team, int]]
"""The teams that a spelling can stand for, each with the last season in which it can."""


def read_teams(table: Table, league: League, day: Column, *names: str) -> list[Column]:
    """Each column as teams' codes. A team that is not declared keeps one spelling throughout the file."""
    written = [] if league.teams else reversed(table.spellings(*names))
    first_spellings = {team_key(cells.tidy(text)): cells.as_written(text) for text in written}
    # A declared name may have the typography that tidying takes out.
    declared = {cells.tidy(name): name for team in league.teams.values() for name in team.spellings}
    others = other_names_in(league, has_places=True)

    def team(text: str, season: int) -> str:
        if not league.teams:
            return league.team_code(first_spellings[team_key(text)], season)
        if not league.knows(text):
            codes = {
                it.code
                for it, last in others.get(loose_key(text), ())
                if it.plays_in(season) and season <= last
            }
            if len(codes) == 1:
                return codes.pop()
        return league.team_code(declared.get(text, text), season)

    season = table.combine("date", league.season_of, day).compact()
    return [table.combine(name, team, table.read(name), season) for name in names]


def bearers_in(league: League) -> dict[str, Bearers]:
    """By `team_key`. Files give today's names to the past, but no former name to today."""
    bearers = defaultdict(list)
    for team, then, season in _eras(league):
        for spelling in then.spellings:
            bearers[team_key(cells.tidy(spelling))].append((team, season))
    return dict(bearers)


def other_names_in(league: League, *, has_places: bool) -> dict[str, Bearers]:
    """By `loose_key`: ids, names without their spaces, and places such as `Golden State`."""
    bearers = defaultdict(list)
    for team, then, season in _eras(league):
        place = then.name.removesuffix(then.nickname) if has_places else ""
        for spelling in filter(None, (*then.spellings, place, str(team.ids.get(STATS, "")))):
            bearers[loose_key(spelling)].append((team, season))
    return dict(bearers)


@lru_cache(maxsize=4096)
def loose_key(text: str) -> str:
    """An id may have gained `.0` or separators."""
    return cells.letters(cells.tidy(text).removesuffix(".0"))


def _eras(league: League) -> Iterator[tuple[Team, Team, int]]:
    for team in league.teams.values():
        for season in (LAST_SEASON, *(era.to for era in team.formerly)):
            yield team, team.as_in(season), season


def read_date_and_team(table: Table, league: League) -> dict[str, Column]:
    """Of a table that says what was known of a team on a date."""
    day = read_days(table, league)
    return {"date": day, "team": read_teams(table, league, day, "team")[0]}
