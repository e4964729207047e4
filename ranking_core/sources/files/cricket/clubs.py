"""Tells clubs from nations. The nations' leagues take a new name, so a club would pass for a nation."""

from collections.abc import Callable, Container, Sequence

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.cricket.cities import HOSTS_BY_CITY
from ranking_core.leagues.teams import team_key
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import bearers_in
from ranking_core.sources.files.which_league.stated import ambiguity, known_leagues, refusal

TEAM_COLUMNS = ("team_1", "team_2")
DECLARE_CLUBS = "declare a league of clubs, with its teams, and add it to RANKINGS_LEAGUES"
_PLACES = frozenset(map(team_key, (*HOSTS_BY_CITY, *nations.NATIONS)))


def club_league_of(table: Table, leagues: Sequence[League], named: League | None) -> League | None:
    """The league whose clubs are most of the table's teams, unless the user names one that fits as well."""
    shares = {league: _share_of_teams(table, league) for league in _club_leagues(leagues)}
    best = [league for league, share in shares.items() if share == max(shares.values()) > 0.5]
    if named in shares:
        if best and named not in best:
            raise refusal(best, leagues, named)
        return named if best or not _is_mostly_nations(table) else None
    on = [league for league in best if league in leagues]
    if best and (named or not on):
        raise refusal(best, leagues, named)
    if len(on) > 1:
        raise ambiguity(on, leagues)
    return on[0] if on else None


def set_aside_clubs(table: Table, leagues: Sequence[League]) -> None:
    """A new nation meets a known one, or is a host, and is not named after a city or a country."""
    clubs = {key: league for league in _club_leagues(leagues) for key in bearers_in(league)}
    rows = np.flatnonzero(table.kept)
    pairs = list(
        zip(*(table.peek(name, nations.likeliest_nation).at(rows) for name in TEAM_COLUMNS), strict=True)
    )
    new = {team for pair in pairs for team in pair if team and team not in nations.NATIONS}
    faults = {team: fault for team in new if (fault := _club_fault(team, clubs))}
    vouched = {team for pair in pairs if nations.NATIONS.intersection(pair) for team in pair}
    vouched |= set(table.peek("host", nations.likeliest_nation).at(rows))
    found = {}
    for row, pair in zip(rows.tolist(), pairs, strict=True):
        if named := [
            (name, faults[team]) for name, team in zip(TEAM_COLUMNS, pair, strict=True) if team in faults
        ]:
            found[row] = named[0]
        elif new.issuperset(pair) and vouched.isdisjoint(pair):
            found[row] = "team_1", f"neither {pair[0]!r} nor {pair[1]!r} is a nation, meets one, or is a host"
    if len(found) > len(rows) / 2:
        row, (_, fault) = next(iter(found.items()))
        raise InputError(f"row {table.row_numbers[row]}: {fault}; for such matches, {DECLARE_CLUBS}")
    for row, (name, fault) in found.items():
        table.reject(row, name, fault)


def _club_leagues(leagues: Sequence[League]) -> list[League]:
    return [league for league in known_leagues(leagues) if league.sport == "cricket" and league.teams]


def _share_of_teams(table: Table, league: League) -> float:
    return _share(table, team_key, bearers_in(league))


def _is_mostly_nations(table: Table) -> bool:
    return _share(table, nations.likeliest_nation, nations.NATIONS) > 0.5


def _share(table: Table, reader: Callable[[str], str], teams: Container[str]) -> float:
    """Of the teams' cells that are filled."""
    first, second = (table.distinct(table.peek(name, reader)) for name in TEAM_COLUMNS)
    counts = {team: count for team, count in (first + second).items() if team}
    return sum(count for team, count in counts.items() if team in teams) / max(sum(counts.values()), 1)


def _club_fault(team: str, clubs: dict[str, League]) -> str | None:
    if league := clubs.get(team_key(team)):
        return f"{team!r} is a club of {league.name}, not a nation"
    words = team_key(team).split()
    if any(" ".join(words[:length]) in _PLACES for length in range(1, len(words))):
        return f"{team!r} looks like a club or a second team, not a nation"
    return None
