"""The shipped leagues, under the names that tests use."""

from ranking_core.leagues import default_leagues, shipped

LEAGUES = {league.name: league for league in default_leagues()}
NBA, WNBA, IPL = (shipped()[name] for name in ("nba", "wnba", "ipl"))
