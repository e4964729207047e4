"""A simulated basketball league of thirty teams, in two conferences of three divisions."""

from ranking_core.leagues import default_leagues

LEAGUE = next(league for league in default_leagues() if league.sport == "basketball")
"""Its teams, calendar and ids are those of the basketball league that is on by default."""
