"""Team and player box scores as the LeagueGameLog of a league's statistics site gives them."""

import re
from collections.abc import Callable
from datetime import date
from functools import cache, partial

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, Game, PlayerBoxScore, Stage
from ranking_core.sources.files.box_scores.sides import (
    STAT_COLUMNS,
    Matchup,
    Side,
    final_game,
    matchup_of,
    paired,
    read_stats,
    reject_sides,
    team_by_id,
)
from ranking_core.sources.files.file_format import FileFormat, first_year, has_ids_of
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames, frame_of_records
from ranking_core.sources.files.tabular.header import Layout
from ranking_core.sources.files.tabular.table import Table

ISSUER = "stats"
GAME_COLUMNS = ("GAME_ID", "GAME_DATE", "MATCHUP", "TEAM_ID")
# By the third of a game id's ten digits. Preseason (1) and All-Star (3) games are left out.
STAGES: dict[int, Stage | None] = {1: None, 2: "regular", 3: None, 4: "playoff", 5: "play_in", 6: "cup_final"}


def read_team_log(table: Table, league: League) -> Frames:
    game_id, stage, day, matchup, team = _read_games(table, league)
    result = table.read("WL", cells.one_of({"W": True, "L": False}), required=False)
    stats = read_stats(table)
    games = {}
    for pair in paired(table, "GAME_ID", game_id, stage, day, matchup, team, stats["points"]):
        wins = [result.values[result.codes[side.row]] for side in pair]
        if fault := _fault(pair, wins):
            reject_sides(table, pair, "WL", fault)
            continue
        game = final_game(league, *pair)
        if wins == [None, None]:
            game = game._replace(status="cancelled", home_score=None, away_score=None)
            table.kept[[side.row for side in pair]] = False
        games[int(table.row_numbers[pair[0].row])] = game
    return {Game: frame_of_records(Game, games)} | table.frame(BoxScore, game_id=game_id, team=team, **stats)


def read_player_log(table: Table, league: League) -> Frames:
    game_id, *_, team = _read_games(table, league)
    return table.frame(
        PlayerBoxScore,
        game_id=game_id,
        team=team,
        outside_id=table.read("PLAYER_ID", lambda text: f"{league.name}:{cells.identifier(text)}"),
        player_name=table.read("PLAYER_NAME"),
        **read_stats(table),
        plus_minus=table.read("PLUS_MINUS", cells.count, required=False),
    )


def _read_games(table: Table, league: League) -> tuple[Column, Column, Column, Column, Column]:
    stage = table.read("GAME_ID", _stage)
    table.leave_out(stage, lambda value: value is None)
    day = table.read_dates("GAME_DATE", first_year(league))
    season = table.combine("GAME_DATE", league.season_of, day).compact()
    team_code = cache(league.team_code)
    matchup = table.combine("MATCHUP", partial(_matchup, team_code), table.read("MATCHUP"), season)
    team = table.read("TEAM_ID", team_by_id(league, ISSUER))
    return table.combine("MATCHUP", partial(_game_id, league), day, matchup, team), stage, day, matchup, team


def _stage(text: str) -> Stage | None:
    digit = cells.identifier(text) // 10**7 % 10
    if digit not in STAGES:
        raise InputError(f"{text!r} is not a game id such as 0022300061")
    return STAGES[digit]


def _matchup(team_code: Callable[[str, int], str], text: str, season: int) -> Matchup:
    found = re.fullmatch(r"(.+?)( ?@ ?| vs?\.? )(.+)", text, re.IGNORECASE)
    if not found:
        raise InputError(f"{text!r} is not a matchup such as 'BOS vs. NYK' or 'NYK @ BOS'")
    return matchup_of(team_code(found[1], season), team_code(found[3], season), "@" not in found[2])


def _game_id(league: League, day: date, matchup: Matchup, team: str) -> str:
    if team not in (matchup.home, matchup.away):
        raise InputError(f"the row's team, {team}, is not in this matchup")
    return league.game_id(day, matchup.home, matchup.away)


def _fault(pair: tuple[Side, Side], wins: list[bool | None]) -> str | None:
    first, second = (side.points for side in pair)
    if wins == [None, None]:
        return "the game has points but no winner yet" if first or second else None
    if wins[0] is (first < second) or wins[1] is (second < first):
        return f"the result does not fit the score, {first}-{second}"
    return None


TEAM_LOG = FileFormat(
    Layout("a team game log", (*GAME_COLUMNS, "WL", *STAT_COLUMNS)),
    read_team_log,
    has_ids_of(ISSUER),
    ("TEAM_ID",),
    "GAME_DATE",
    ISSUER,
)
PLAYER_LOG = TEAM_LOG._replace(
    layout=Layout(
        "a player game log", (*GAME_COLUMNS, "PLAYER_ID", "PLAYER_NAME", *STAT_COLUMNS, "PLUS_MINUS")
    ),
    read=read_player_log,
)
