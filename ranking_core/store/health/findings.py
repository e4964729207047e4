"""Runs the checks. Each is a query in `queries/findings`, named after the kind of problem that it finds."""

from datetime import date
from typing import NamedTuple

from ranking_core.leagues import League
from ranking_core.leagues.records import SETTLES_AFTER
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

HOME_WIN_RATES = {"basketball": (0.53, 0.68), "generic": (0.45, 0.8)}
"""The lowest and highest true rate. Whole seasons of men's basketball have had 0.54 to 0.63."""


class Finding(NamedTuple):
    first_day: date
    last_day: date
    description: str
    game_id: str | None = None
    """Without one, it is about a season."""
    is_serious: bool = True


def find(database: Database, league: League, kind: str, since: date, today: date) -> list[Finding]:
    """Among the games from `since` on."""
    lowest, highest = HOME_WIN_RATES.get(league.sport, (0, 1))
    values = {
        "league": league.name,
        "since": since,
        "today": today,
        "due": today - SETTLES_AFTER,
        "minutes": league.games.team_minutes,
        "overtime": league.games.team_overtime_minutes,
        "lowest_rate": lowest,
        "highest_rate": highest,
        "most_games": league.most_games_per_team or None,
    }
    found = (Finding(**row) for row in database.dicts(sql(kind), values))
    return [finding if finding.game_id else _naming_its_season(finding, league) for finding in found]


def _naming_its_season(finding: Finding, league: League) -> Finding:
    season = league.season_name(league.season_of(finding.last_day))
    return finding._replace(description=f"{league.title} {season} {finding.description}")


def newest_result(database: Database, name: str, today: date) -> tuple[date | None, date | None]:
    """The day of a league's or a pipeline's last result, and that of its first game to come after it."""
    [(last, next_day)] = database.rows(sql("newest_result"), {"name": name, "today": today})
    return last, next_day


def stood_still(database: Database, league: League, source: str, since: date) -> list[Finding]:
    """The result that a source has missed, if it has given none since."""
    rows = database.rows(
        sql("first_missed_result"), {"league": league.name, "source": source, "since": since}
    )
    return [
        Finding(
            day,
            day,
            f"{source} has stood still: it lacks the result of {game_id}, which {other} has",
            game_id,
        )
        for game_id, day, other in rows
    ]
