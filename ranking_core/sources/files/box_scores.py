"""Team and player box scores, as stats.nba.com's LeagueGameLog gives them."""

import re
from collections import defaultdict
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import nba
from ranking_core.leagues.records import BOX_STATS, BoxScore, Game, PlayerBoxScore, Stage
from ranking_core.sources.basketball.neutral_games import is_neutral_by_rule
from ranking_core.sources.files import cells
from ranking_core.sources.files.frames import Column, Frames, frame_of_records
from ranking_core.sources.files.games import FIRST_YEAR
from ranking_core.sources.files.table import FileFormat, Table

GAME_COLUMNS = ("GAME_ID", "GAME_DATE", "MATCHUP", "TEAM_ID")
# In the order of BOX_STATS.
STAT_COLUMNS = (
    "MIN", "PTS", "FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA", "OREB", "DREB", "AST", "STL", "BLK", "TOV",
    "PF",
)  # fmt: skip
# By the third of a game id's ten digits. Preseason (1) and All-Star (3) games are left out.
STAGES: dict[int, Stage | None] = {1: None, 2: "regular", 3: None, 4: "playoff", 5: "play_in", 6: "cup_final"}
TEAMS_BY_ID = {team.nba_id: team.code for team in nba.TEAMS.values()}


class Matchup(NamedTuple):
    home: str
    away: str
    says_at: bool


class Side(NamedTuple):
    """What one row of a team box score says of its game."""

    row: int
    game_id: str
    stage: Stage
    day: date
    matchup: Matchup
    team: str
    has_won: bool | None
    points: int


def read_team_box_scores(table: Table) -> Frames:
    game_id, stage, day, matchup, team = _read_games(table)
    has_won = table.read("WL", cells.one_of({"W": True, "L": False}), required=False)
    stats = _read_stats(table)
    rows = np.flatnonzero(table.kept)
    columns = (game_id, stage, day, matchup, team, has_won, stats["points"])
    sides: dict[str, list[Side]] = defaultdict(list)
    for side in map(Side, rows.tolist(), *(column.at(rows) for column in columns)):
        sides[side.game_id].append(side)
    games = {}
    for together in sides.values():
        pair = _without_repeats(table, together)
        if fault := _fault(pair):
            for side in pair:
                table.reject(side.row, *fault)
            continue
        game = games[int(table.row_numbers[pair[0].row])] = _game(*pair)
        if game.status == "cancelled":
            table.kept[[side.row for side in pair]] = False
    return {Game: frame_of_records(Game, games)} | table.frame(BoxScore, game_id=game_id, team=team, **stats)


def read_player_box_scores(table: Table) -> Frames:
    game_id, *_, team = _read_games(table)
    return table.frame(
        PlayerBoxScore,
        game_id=game_id,
        team=team,
        outside_id=table.read("PLAYER_ID", lambda text: f"nba:{cells.identifier(text)}"),
        player_name=table.read("PLAYER_NAME"),
        **_read_stats(table),
        plus_minus=table.read("PLUS_MINUS", cells.count, required=False),
    )


def _read_games(table: Table) -> tuple[Column, Column, Column, Column, Column]:
    stage = table.read("GAME_ID", _stage)
    table.leave_out(stage, lambda value: value is None)
    day = table.read_dates("GAME_DATE", FIRST_YEAR)
    matchup = table.read("MATCHUP", _matchup)
    team = table.read("TEAM_ID", _team)
    return table.combine("MATCHUP", _game_id, day, matchup, team), stage, day, matchup, team


def _read_stats(table: Table) -> dict[str, Column]:
    return {
        field: table.read(name, cells.minutes if name == "MIN" else cells.count, required=name == "PTS")
        for field, name in zip(BOX_STATS, STAT_COLUMNS, strict=True)
    }


def _stage(text: str) -> Stage | None:
    digit = cells.identifier(text) // 10**7
    if digit not in STAGES:
        raise InputError(f"{text!r} is not an NBA game id, such as 0022300061")
    return STAGES[digit]


def _team(text: str) -> str:
    if (team_id := cells.identifier(text)) not in TEAMS_BY_ID:
        raise InputError(f"{text!r} is not an NBA team's id, such as 1610612744")
    return TEAMS_BY_ID[team_id]


@lru_cache(maxsize=4096)
def _matchup(text: str) -> Matchup:
    found = re.fullmatch(r"(.+?)( ?@ ?| vs?\.? )(.+)", text, re.IGNORECASE)
    if not found:
        raise InputError(f"{text!r} is not a matchup such as 'BOS vs. NYK' or 'NYK @ BOS'")
    first, second = cells.nba_team(found[1]), cells.nba_team(found[3])
    return Matchup(second, first, True) if "@" in found[2] else Matchup(first, second, False)


def _game_id(day: date, matchup: Matchup, team: str) -> str:
    if team not in (matchup.home, matchup.away):
        raise InputError(f"the row's team, {team}, is not in this matchup")
    return nba.game_id(day, matchup.home, matchup.away)


def _without_repeats(table: Table, sides: list[Side]) -> list[Side]:
    """Exports that overlap hold a game twice. The later rows count."""
    if len(sides) <= 2 and sides[0].team != sides[-1].team:
        return sides
    latest = list({(side.team, side.points): side for side in sides}.values())
    table.kept[[side.row for side in set(sides) - set(latest)]] = False
    return latest


def _fault(sides: list[Side]) -> tuple[str, str] | None:
    """The column and the reason for which a game's rows do not make a game."""
    if all(side.team == sides[0].team for side in sides):
        return "GAME_ID", "the file has no readable row for this game's other team"
    if len(sides) > 2:
        return "PTS", "the file gives this game two different scores"
    first, second = sides
    if first.has_won is None and second.has_won is None:
        return ("WL", "the game has points but no winner yet") if first.points or second.points else None
    if first.has_won is (first.points < second.points) or second.has_won is (second.points < first.points):
        return "WL", f"the result does not fit the score, {first.points}-{second.points}"
    return None


def _game(first: Side, second: Side) -> Game:
    # Both rows of a neutral game say `@`. Taking the lesser matchup keeps the order of rows from mattering.
    home, away, _ = min(first.matchup, second.matchup)
    is_played = first.has_won is not None or second.has_won is not None
    points = {first.team: first.points, second.team: second.points} if is_played else {}
    is_neutral = first.matchup.says_at and second.matchup.says_at
    return Game(
        game_id=first.game_id,
        season=nba.season_of(first.day),
        game_date=first.day,
        stage=first.stage,
        status="final" if is_played else "cancelled",
        home_team=home,
        away_team=away,
        is_neutral=is_neutral or is_neutral_by_rule(first.day, first.stage),
        home_score=points.get(home),
        away_score=points.get(away),
    )


TEAM_BOX_SCORES = FileFormat("team box scores", (*GAME_COLUMNS, "WL", *STAT_COLUMNS), read_team_box_scores)
PLAYER_BOX_SCORES = FileFormat(
    "player box scores",
    (*GAME_COLUMNS, "PLAYER_ID", "PLAYER_NAME", *STAT_COLUMNS, "PLUS_MINUS"),
    read_player_box_scores,
)
