"""NBA games without box scores: a schedule, or plain results."""

from datetime import date
from typing import get_args

from ranking_core.errors import InputError
from ranking_core.leagues import nba
from ranking_core.leagues.records import Game, Stage, Status
from ranking_core.sources.basketball.neutral_games import is_neutral_by_rule
from ranking_core.sources.files import cells
from ranking_core.sources.files.frames import Column, Frames
from ranking_core.sources.files.table import FileFormat, Table

FIRST_YEAR = nba.FIRST_SEASON - 1
GAME_COLUMNS = ("date", "home_team", "away_team")
STAGES = {stage: stage for stage in get_args(Stage)} | {"regular season": "regular", "playoffs": "playoff"}


def read_game(table: Table) -> dict[str, Column]:
    """The fields that say which game a row tells of."""
    day = table.read_dates("date", FIRST_YEAR)
    home, away = table.read("home_team", cells.nba_team), table.read("away_team", cells.nba_team)
    game_id = table.combine("away_team", _game_id, day, home, away)
    return {"game_id": game_id, "game_date": day, "home_team": home, "away_team": away}


def read_games(table: Table) -> Frames:
    game = read_game(table)
    stage = table.read("stage", cells.one_of(STAGES))
    scores = {name: table.read(name, cells.count, required=False) for name in ("home_score", "away_score")}
    return table.frame(
        Game,
        **game,
        **scores,
        season=table.combine("date", nba.season_of, game["game_date"]),
        stage=stage,
        status=table.combine("away_score", _status, *scores.values()),
        is_neutral=table.combine("date", is_neutral_by_rule, game["game_date"], stage),
        starts_at=None,
        espn_event_id=None,
    )


def _game_id(day: date, home: str, away: str) -> str:
    if home == away:
        raise InputError(f"{home} is the home team too")
    return nba.game_id(day, home, away)


def _status(home_score: int | None, away_score: int | None) -> Status:
    if (home_score is None) != (away_score is None):
        raise InputError("give both scores, or neither for a game to come")
    return "scheduled" if home_score is None else "final"


GAMES = FileFormat("games", (*GAME_COLUMNS, "stage", "home_score", "away_score"), read_games)
