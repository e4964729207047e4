"""How complete the stored games are. A source's own word for it is never taken."""

from collections import defaultdict
from datetime import date

from ranking_core.leagues import League
from ranking_core.leagues.coverage import Coverage, Series
from ranking_core.leagues.cricket.nations import NATIONS
from ranking_core.leagues.records import SETTLES_AFTER
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def read_seasons(database: Database, league: League, first: date, last: date, today: date) -> list[Coverage]:
    """Each season that has a day from `first` to `last`, newest first, whether or not it is stored."""
    earliest, latest = league.season_of(first), league.season_of(last)
    stored = read_stored_seasons(database, league, today, league.first_day(earliest), league.last_day(latest))
    by_number = {season.season: season for season in stored}
    return [
        by_number.get(number, Coverage(league, today, number)) for number in range(latest, earliest - 1, -1)
    ]


def read_stored_seasons(
    database: Database, league: League, today: date, first: date = date.min, last: date = date.max
) -> list[Coverage]:
    values = {"league": league.name, "first": first, "last": last, "due": today - SETTLES_AFTER}
    series = defaultdict(list)
    for season, *fields in database.rows(sql("series"), values):
        series[season].append(Series(*fields))
    seasons = database.rows(sql("seasons"), values)
    return [Coverage(league, today, **row._asdict(), series=series[row.season]) for row in seasons]


def first_overdue_day(database: Database, league: League, topic: str, first: date, last: date) -> date | None:
    """The first day of games from `first` to `last` that comes after the newest score or box score."""
    values = {"league": league.name, "first": first, "last": last}
    day: date | None = database.value(sql(f"overdue_{topic}"), values)
    return day


def first_stranger(database: Database, league: League, season: int) -> tuple[str, date] | None:
    """A team with a stored game in a season for which it is not declared, and that game's date."""
    span = {"first": league.first_day(season), "last": league.last_day(season)}
    rows = database.rows(
        sql("first_stranger"), span | {"league": league.name, "teams": [*league.teams_in(season)]}
    )
    return rows[0] if rows and league.teams else None


def new_nations(database: Database) -> dict[str, int]:
    """The stored nations that are on no list of ours, with their number of matches."""
    return {team: matches for team, matches in database.rows(sql("nations")) if team not in NATIONS}


def matches_without_a_host(database: Database) -> int:
    return int(database.value(sql("without_a_host")))


def years_with_matches(database: Database, first: date) -> set[tuple[str, int]]:
    """Each cricket league with each year, from `first` on, in which it has a match."""
    return {(row.league, row.year) for row in database.rows(sql("years_with_matches"), {"first": first})}
