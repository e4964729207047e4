"""Team and player box scores as the game logs and the game finder of a league's statistics site give them."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, Game, PlayerBoxScore
from ranking_core.sources.files.box_scores.sides import (
    FIGURES,
    PLAYER_COLUMNS,
    Matchup,
    Side,
    final_game,
    matchup_of,
    note_unstaged,
    paired,
    read_stats,
    read_team_stats,
    reject_sides,
    team_by_id,
)
from ranking_core.sources.files.file_format import FileFormat, is_basketball, read_days
from ranking_core.sources.files.games.identity import checked_game_id
from ranking_core.sources.files.games.stages import leave_out_as_exhibitions, read_stages
from ranking_core.sources.files.games.stats_ids import KIND, kind_of, stage_by_id, stage_by_kind
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames, either, frame_of_records
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import STATS, read_teams

# Derived: the two teams as MATCHUP has them, and the row's own by its id where that tells more.
FIRST, SECOND, OWN = "first in matchup", "second in matchup", "own team"
_MATCHUP = re.compile(r"(.+?)( ?@ ?| vs?\.? | at )(.+)", re.IGNORECASE)


def prepare(table: Table, leagues: Sequence[League]) -> None:
    table.derive(KIND, table.peek("GAME_ID", kind_of).compact(), "GAME_ID")
    leave_out_as_exhibitions(table, table.peek(KIND, lambda kind: stage_by_kind(kind) is None).where(bool))
    matchup = table.read("MATCHUP", _parts).map(lambda parts: parts or ("", "", ""))
    table.derive(FIRST, matchup.part(0).compact(), "MATCHUP")
    table.derive(SECOND, matchup.part(2).compact(), "MATCHUP")
    known = {team_id for league in leagues for team_id in league.team_ids(STATS)}
    team_id = table.peek("TEAM_ID", lambda text: str(cells.identifier(text)))
    table.derive(OWN, either(team_id.where(known.__contains__), team_id, table.texts(FIRST)), "MATCHUP")


def read_team_log(table: Table, league: League) -> Frames:
    game_id, stage, day, matchup, team = _read_games(table, league)
    result = table.read("WL", cells.one_of({"W": True, "L": False}), required=False)
    stats = read_team_stats(table, league)
    margin = table.peek("PLUS_MINUS", cells.count)

    def against(row: int) -> int | None:
        """The other team's score, if the game is over and the margin agrees with its result."""
        is_sound = margin.of(row) and result.of(row) is (margin.of(row) > 0)
        return stats["points"].of(row) - margin.of(row) if is_sound else None

    games, unstaged, inferred, has_results = {}, [], 0, table.has("WL")
    for pair in paired(table, against, game_id, stage, day, matchup, team, stats["points"]):
        first, second = pair
        is_alone, wins = first.row == second.row, [result.of(first.row), result.of(second.row)]
        if has_results and not is_alone and (fault := _fault(pair, wins)):
            reject_sides(table, pair, "WL", fault)
        elif not stage.of(first.row):
            unstaged.append(first.game_id)
        else:
            game, inferred = final_game(league, *pair), inferred + is_alone
            if not (first.points or second.points):
                game = game._replace(status="cancelled", home_score=None, away_score=None)
                table.kept[[side.row for side in pair]] = False
            games[int(table.row_numbers[first.row])] = game
    note_unstaged(table, unstaged)
    if inferred:
        table.notes.append(
            f"{inferred:,} games have no row for the other team, whose score is taken from PLUS_MINUS."
        )
    has_figures = any(map(table.has, FIGURES))
    return {Game: frame_of_records(Game, games)} | table.frame(
        BoxScore, has_figures, game_id=game_id, team=team, **stats
    )


def read_player_log(table: Table, league: League) -> Frames:
    game_id, *_, team = _read_games(table, league)
    number = table.read("PLAYER_ID", cells.identifier)
    if not table.has("PLAYER_NAME"):
        table.notes.append(
            "The file has no column PLAYER_NAME, so a player who is not stored yet is named after the id, "
            "and matches no injury report until a file gives the name."
        )
    return table.frame(
        PlayerBoxScore,
        game_id=game_id,
        team=team,
        outside_id=number.map(lambda number: f"{league.name}:{number}"),
        player_name=table.read("PLAYER_NAME") if table.has("PLAYER_NAME") else number.map("Player {}".format),
        **read_stats(table),
        plus_minus=table.read("PLUS_MINUS", cells.count, required=False),
    )


def _read_games(table: Table, league: League) -> tuple[Column, Column, Column, Column, Column]:
    if table.has("GAME_ID") and not table.peek(KIND, stage_by_kind).where(bool)[table.kept].all():
        table.read("GAME_ID", stage_by_id)  # Says what is wrong with those ids.
    stage = table.peek(KIND, stage_by_kind) if table.has("GAME_ID") else None
    day = read_days(table, league, "GAME_DATE")
    first, second = (column.compact() for column in read_teams(table, league, day, FIRST, SECOND))
    is_home = table.peek("MATCHUP", lambda text: _parts(text)[1].strip().lower() not in ("@", "at")).compact()
    matchup = table.combine("MATCHUP", matchup_of, first, second, is_home)
    # Both rows of a game on a neutral floor can have the same MATCHUP.
    if table.has("TEAM_ID") and league.team_ids(STATS):
        team = table.read("TEAM_ID", team_by_id(league, STATS))
    else:
        team = read_teams(table, league, day, "team")[0] if table.has("team") else first
    table.combine("MATCHUP", _check_team, matchup, team)
    home, away = (matchup.part(place).compact() for place in range(2))
    game_id = table.combine("MATCHUP", partial(checked_game_id, league), day, home, away)
    return game_id, stage or read_stages(table, league, game_id, day, first, second), day, matchup, team


@lru_cache(maxsize=4096)
def _parts(text: str) -> tuple[str, ...]:
    if not (found := _MATCHUP.fullmatch(text)):
        raise InputError(f"{text!r} is not a matchup such as 'BOS vs. NYK' or 'NYK @ BOS'")
    return found.groups()


def _check_team(matchup: Matchup, team: str) -> None:
    if team not in (matchup.home, matchup.away):
        raise InputError(f"the row's team, {team}, is not in this matchup")


def _fault(pair: tuple[Side, Side], wins: list[bool | None]) -> str | None:
    first, second = (side.points for side in pair)
    if wins == [None, None]:
        return "the game has points but no winner yet" if first or second else None
    if wins[0] is (first < second) or wins[1] is (second < first):
        return f"the result does not fit the score, {first}-{second}"
    return None


_OPTIONAL = ("league", "GAME_ID", "TEAM_ID", "team", "WL", "MIN", "PLUS_MINUS")
TEAM_LOG = FileFormat(
    Layout(
        "a team game log",
        ("GAME_DATE", "MATCHUP", "PTS"),
        (*_OPTIONAL, "stage"),
        any_of=("PTS", *FIGURES),
        never=PLAYER_COLUMNS,
    ),
    read_team_log,
    is_basketball,
    (OWN, SECOND),
    "GAME_DATE",
    prepare,
)
PLAYER_LOG = TEAM_LOG._replace(
    layout=Layout(
        "a player game log",
        ("GAME_DATE", "MATCHUP", "PLAYER_ID", "PTS"),
        (*_OPTIONAL, "PLAYER_NAME"),
        any_of=FIGURES,
    ),
    read=read_player_log,
)
