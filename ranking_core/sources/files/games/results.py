"""Results and fixtures."""

import re
from datetime import date

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League, shipped
from ranking_core.leagues.records import Game, Stage
from ranking_core.sources.files.games.stages import read_stages
from ranking_core.sources.files.games.statuses import outcome, read_status
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.table import Table

SCORE_COLUMNS = ("home_score", "away_score")


def read_results(table: Table, league: League, game: dict[str, Column], *, is_all: bool) -> Frames:
    """`is_all` says that the rows hold nothing else, so that one that gives no game is a fault."""
    day, scores = game["game_date"], [table.read(name, cells.count, required=False) for name in SCORE_COLUMNS]
    stated = table.read("status", read_status, required=False)
    told = table.combine(
        "status" if any(stated.values) else "away_score", outcome, stated, table.peek("notes"), *scores
    )
    status, home_score, away_score = map(told.part, range(3))
    if league.name not in shipped() and not table.has("forecaster"):
        _refuse_second_meetings(table, game["game_id"], game["home_team"], home_score, away_score)
    is_on = status.where(("final", "scheduled").__contains__)
    stage = read_stages(table, league, *game.values(), is_on=is_on)
    if is_all:
        stage = table.combine("stage", _known_stage, stage)
    elif doubtful := set(game["game_id"].at(np.flatnonzero(table.kept & ~stage.where(bool)))):
        table.notes.append(
            f"The file has no column stage, and {len(doubtful):,} games may be playoff games, such as "
            f"{min(doubtful)}. Their scores are left out."
        )
    return table.frame(
        Game,
        stage.where(bool),
        **game,
        season=table.combine("date", league.season_of, day),
        stage=stage,
        status=status,
        home_score=home_score,
        away_score=away_score,
        is_neutral=_read_neutral(table, league, day, stage),
        arena=read_arena(table),
    )


def read_arena(table: Table) -> Column:
    """Under the heading `venue`, some files say only which side was at home."""
    return table.peek(
        "arena", lambda text: None if text.lower() in ("home", "away", "neutral", *"han") else text
    )


def _read_neutral(table: Table, league: League, day: Column, stage: Column) -> Column:
    def is_neutral(is_marked: bool | None, is_noted: bool, venue: str, day: date, stage: Stage) -> bool:
        is_said = (is_noted or venue in ("neutral", "n")) if is_marked is None else is_marked
        return is_said or league.is_neutral_by_rule(day, stage)

    is_marked = table.read("neutral", cells.flag, required=False)
    is_noted = table.texts("notes").map(lambda note: bool(re.match(r"at [A-Z]", note)))
    return table.combine(
        "neutral", is_neutral, is_marked, is_noted, table.texts("arena").map(str.lower), day, stage
    )


def _known_stage(stage: Stage | None) -> Stage:
    if stage is None:
        raise InputError("this may be a playoff game; add the column, with regular or playoff in each row")
    return stage


def _refuse_second_meetings(table: Table, game_id: Column, home: Column, *scores: Column) -> None:
    """A fixture may be followed by its result. Any other difference may be a second game."""
    rows = np.flatnonzero(table.kept)
    earlier: dict[str, tuple[int, list[object]]] = {}
    for row, game, *told in zip(rows.tolist(), *(c.at(rows) for c in (game_id, home, *scores)), strict=True):
        first_row, first_told = earlier.setdefault(game, (row, told))
        if told != first_told == [told[0], None, None]:
            table.kept[first_row], earlier[game] = False, (row, told)
        elif told != first_told:
            table.reject(
                row,
                "date",
                f"row {table.row_numbers[first_row]} has these teams on this day too; if they met twice, "
                "set `doubleheaders = true` under [games] in the league's declaration",
            )
