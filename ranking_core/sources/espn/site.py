"""ESPN's addresses, and its ids for the teams."""

from ranking_core.leagues import nba

SITE = "https://site.api.espn.com/apis/site/v2/sports/basketball/nba"
CORE = "https://sports.core.api.espn.com/v2/sports/basketball/leagues/nba"

TEAM_BY_ID = {str(team.espn_id): team.code for team in nba.TEAMS.values()}
