"""How far back a team's record reaches, on the page and on the command line alike."""

from datetime import date, timedelta

from ranking_core.leagues import League

YEAR = timedelta(days=365)
NATIONS_YEARS = 4
"""Nations have no seasons, so their records and charts cover this long."""


def record_from(league: League, as_of: date) -> date:
    return as_of - NATIONS_YEARS * YEAR if league.has_nations else league.first_day(league.season_of(as_of))
