"""ESPN's addresses, and its ids for the teams."""

from ranking_core.errors import InputError
from ranking_core.leagues import nba

SITE = "https://site.api.espn.com/apis/site/v2/sports/basketball/nba"
CORE = "https://sports.core.api.espn.com/v2/sports/basketball/leagues/nba"

TEAM_BY_ID = {str(team.espn_id): team.code for team in nba.TEAMS.values()}


def team_of(espn_id: str | int) -> str:
    if str(espn_id) not in TEAM_BY_ID:
        raise InputError(f"team {espn_id!r} is not an NBA franchise")
    return TEAM_BY_ID[str(espn_id)]
