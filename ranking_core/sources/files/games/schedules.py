"""sportsdataverse's schedules, whose rows are ESPN's events."""

from functools import partial
from typing import Any

import numpy as np
from dateutil.parser import isoparse

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import Game
from ranking_core.sources.basketball.espn.events import Side, game_of, stage_of, without_repeats
from ranking_core.sources.files.file_format import FileFormat, has_ids_of
from ranking_core.sources.files.games.results import read_arena
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Frames, frame_of_records
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table

# ESPN numbers each league's teams from 1, so only their names tell the league.
NAME_COLUMNS = ("home_display_name", "away_display_name")


def read_schedule(table: Table, league: League) -> Frames:
    stage = table.combine(
        "season_type", stage_of, table.read("season_type", cells.count), table.peek("type_abbreviation")
    )
    table.leave_out(stage, lambda stage: stage is None)
    fields = {
        "event_id": table.read("id", cells.identifier),
        "start": table.read("date", _start),
        "is_time_known": table.read("time_valid", cells.flag, required=False).map(lambda it: it is not False),
        "stage": stage,
        "status_name": table.read("status_type_name", str.upper),
        "is_completed": table.read("status_type_completed", cells.flag),
        "periods": table.read("status_period", cells.count, required=False),
        "is_neutral": table.read("neutral", cells.flag, required=False).map(bool),
    }
    for side in ("home", "away"):
        team_id = table.read(f"{side}_id", cells.identifier, required=False)
        score = table.read(f"{side}_score", cells.count, required=False)
        fields[side] = table.combine(f"{side}_id", Side, team_id, score)
    game = table.combine("home_id", partial(_game, league, list(fields)), read_arena(table), *fields.values())
    rows = np.flatnonzero(table.kept & game.where(bool))
    by_row = dict(zip(table.row_numbers[rows].tolist(), game.at(rows), strict=True))
    standing = set(without_repeats(list(by_row.values())))
    return {Game: frame_of_records(Game, {row: game for row, game in by_row.items() if game in standing})}


def _start(text: str) -> str:
    try:
        if (start := isoparse(text)).tzinfo:
            return start.isoformat()
    except ValueError, OverflowError:
        pass
    raise InputError(f"{text!r} is not a time with its zone, such as 2024-01-31T00:30Z")


def _game(league: League, names: list[str], arena: str | None, *values: Any) -> Game | None:
    game = game_of(league, **dict(zip(names, values, strict=True)))
    return game and game._replace(arena=arena)


SCHEDULES = FileFormat(
    Layout(
        "sportsdataverse's schedule",
        (
            "id", "date", "season_type", "type_abbreviation", "status_type_name", "status_type_completed",
            "home_id", "away_id", *NAME_COLUMNS, "home_score", "away_score",
        ),
        ("league", "time_valid", "neutral", "status_period", "arena"),
    ),
    read_schedule,
    has_ids_of("espn"),
    NAME_COLUMNS,
)  # fmt: skip
