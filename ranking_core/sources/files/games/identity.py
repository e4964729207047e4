"""Which game a row tells of."""

from collections import Counter
from datetime import date
from functools import partial

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.sources.files.file_format import read_days
from ranking_core.sources.files.tabular.frames import Column, column_of
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import read_teams

TEAM_COLUMNS = ("home_team", "away_team")
GAME_COLUMNS = ("date", *TEAM_COLUMNS)


def checked_game_id(league: League, day: date, team: str, other_team: str, number: int = 1) -> str:
    if team == other_team:
        raise InputError(f"{team} is the home team too")
    return league.game_id(day, team, other_team, number)


def read_game_ids(
    table: Table, league: League, name: str, day: Column, teams: list[Column], author: Column | None = None
) -> Column:
    """Where teams can meet twice in a day, each `author`'s rows are that day's games in order."""
    game_id = partial(checked_game_id, league)
    first_games = table.combine(name, game_id, day, *teams)
    if not league.games.doubleheaders:
        return first_games
    rows = np.flatnonzero(table.kept)
    meetings = zip(first_games.at(rows), (author or first_games).at(rows), strict=True)
    seen: Counter[tuple[str, str]] = Counter()
    numbers = {}
    for row, meeting in zip(rows.tolist(), meetings, strict=True):
        seen[meeting] += 1
        numbers[row] = seen[meeting]
    return table.combine(name, game_id, day, *teams, column_of(numbers, len(table.kept)))


def read_game(table: Table, league: League, author: Column | None = None) -> dict[str, Column]:
    """The fields that say which game a row tells of."""
    day = read_days(table, league)
    home, away = read_teams(table, league, day, *TEAM_COLUMNS)
    game_id = read_game_ids(table, league, "away_team", day, [home, away], author)
    return {"game_id": game_id, "game_date": day, "home_team": home, "away_team": away}
