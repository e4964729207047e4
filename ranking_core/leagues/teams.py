"""Finds the team that a user means, in either sport."""

from collections.abc import Sequence
from difflib import get_close_matches

from ranking_core.errors import InputError
from ranking_core.leagues import League, cricket, nba


def team_among(league: League, spelling: str, teams: Sequence[str]) -> str:
    team = nba.team_code(spelling) if league.sport == "nba" else cricket.nation(spelling)
    if team not in teams:
        hint = "".join(f"; the nearest is {nearest}" for nearest in get_close_matches(team, teams, 1, 0))
        raise InputError(f"{team} has no games in that span of {league.name}{hint}.")
    return team
