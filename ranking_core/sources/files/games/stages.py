"""A game's stage, from whichever column tells it."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from ranking_core.leagues import League
from ranking_core.leagues.records import Stage
from ranking_core.sources.basketball.espn import events
from ranking_core.sources.files.games import stats_ids
from ranking_core.sources.files.games.seasons import Meeting, flagged_stage, inferred_stages
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.dates import FIRST_YEAR
from ranking_core.sources.files.tabular.frames import Column
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import STATS, loose_key, other_names_in

STAGE_COLUMNS = ("stage", "season_type", "playoff", "regular", "GAME_ID")
_WORDS: dict[Stage, tuple[str, ...]] = {
    "regular": ("regular season", "league", "group", "group stage"),
    "play_in": ("play-in tournament",),
    "playoff": ("playoffs", "postseason", "quarterfinal", "semifinal", "final", "finals"),
}
_EXHIBITIONS = ("preseason", "allstar", "allstargame", "exhibition")
_ROUNDS = ("w", "d", "l", "q", "s", "c", "f", "p", "e")
"""Elo files mark a playoff game with its round's initial."""
read_stage = cells.one_of(
    {stage: stage for stage in get_args(Stage)} | {word: stage for stage in _WORDS for word in _WORDS[stage]}
)


def leave_out_exhibitions(table: Table, leagues: Sequence[League]) -> None:
    """Preseason and All-Star games, whose teams may be of no league."""
    is_exhibition = np.zeros_like(table.kept)
    for name in ("stage", "season_type"):
        is_exhibition |= table.texts(name).where(lambda text: cells.letters(text) in _EXHIBITIONS)
    if any(_has_stats_ids(table, league) for league in leagues):
        is_exhibition |= table.peek("GAME_ID", lambda text: not stats_ids.stage_by_id(text)).where(bool)
    elif any(_has_espn_types(table, league) for league in leagues):
        is_exhibition |= table.peek("season_type", lambda text: not _espn_stage(text)).where(bool)
    leave_out_as_exhibitions(table, is_exhibition)


def leave_out_as_exhibitions(table: Table, is_exhibition: NDArray[np.bool_]) -> None:
    if count := (table.kept & is_exhibition).sum():
        table.kept &= ~is_exhibition
        table.notes.append(f"Left out {count:,} rows of preseason and All-Star games.")


def read_stages(
    table: Table,
    league: League,
    game_id: Column,
    day: Column,
    *teams: Column,
    is_on: NDArray[Any] | bool = True,
) -> Column:
    """By the file's word, or else the league's rules. None where a game may be a playoff game.

    `is_on` marks the games that were not called off. The others are not counted, and are never in doubt.
    """
    stated = _stated(table, league, day)
    if not (table.kept & ~stated.where(bool)).any():
        return stated
    rows = np.flatnonzero(table.kept & is_on)
    pairs = zip(teams[0].at(rows), teams[1].at(rows), strict=True)
    counted = game_id.map(
        inferred_stages(league, map(Meeting, day.at(rows), game_id.at(rows), pairs, strict=True)).get
    )
    if_off = Column(["regular", None], (table.kept & is_on).astype(int))
    stage = table.combine("stage", _first, stated, _flagged(table, league, day, counted), counted, if_off)
    doubtful = set(game_id.at(np.flatnonzero(table.kept & ~stage.where(bool))))
    # Without busy months there is no telling a season in progress from one that has reached its playoffs.
    if doubtful and not league.calendar.busy_months:
        table.notes.append(
            f"The file has no column stage, so {len(doubtful):,} games that may be playoff games count as "
            f"regular, such as {min(doubtful)}. If any is, add the column and import it again."
        )
        return stage.map(lambda stage: stage or "regular")
    return stage


def _first(*stages: Stage | None) -> Stage | None:
    return next(filter(None, stages), None)


def _stated(table: Table, league: League, day: Column) -> Column:
    if table.distinct(table.peek("stage")).keys() - {None}:
        return table.read("stage", read_stage, required=league.has_playoffs).map(
            lambda stage: stage or "regular"
        )
    if _has_stats_ids(table, league):
        return table.peek("GAME_ID", stats_ids.stage_by_id)

    def on_day(day: date, stage: Stage | None, note: str) -> Stage | None:
        is_play_in = league.has_playoffs and "play-in" in note.lower()
        return "play_in" if is_play_in else flagged_stage(league, day, False) if stage == "regular" else stage

    kind = table.peek("season_type", _espn_stage if _has_espn_types(table, league) else read_stage)
    return table.combine("season_type", on_day, day, kind, table.texts("notes"))


def _flagged(table: Table, league: League, day: Column, counted: Column) -> Column:
    """For files that know only the playoffs and the rest, and put the play-in with either or with neither."""

    def stage(
        day: date, is_playoff: bool | None, is_regular: bool | None, counted: Stage | None
    ) -> Stage | None:
        if is_playoff is None:
            return flagged_stage(league, day, False) if is_regular else None
        flagged = flagged_stage(league, day, is_playoff)
        is_neither = flagged == "regular" and is_regular is False
        return "play_in" if counted == "play_in" or is_neither else flagged

    if table.has("playoff"):
        has_rounds = (
            table.texts("playoff").where(lambda text: text.lower() in _ROUNDS and text.lower() != "f").any()
        )
        flags = table.read(
            "playoff", partial(_is_playoff, bool(has_rounds) or table.has("elo_prob1")), required=False
        )
        is_playoff = flags.map(bool)
    else:
        is_playoff = _below_dividers(table, league, day)
    return table.combine("playoff", stage, day, is_playoff, table.peek("regular", cells.flag), counted)


def _is_playoff(has_rounds: bool, text: str) -> bool:
    """`f` is the final among rounds, and otherwise false."""
    return (has_rounds and text.lower() in _ROUNDS) or cells.flag(text)


def _below_dividers(table: Table, league: League, day: Column) -> Column:
    """Whether a game is in the playoffs, in the seasons that have a row that says where they begin."""
    starts: dict[int, date] = {}
    rows = np.flatnonzero(table.kept)
    for place in np.searchsorted(table.row_numbers[rows], table.playoff_rows).tolist():
        if place < len(rows) and (not place or day.of(rows[place - 1]) < day.of(rows[place])):
            starts[league.season_of(day.of(rows[place]))] = day.of(rows[place])
    return day.map(lambda day: day and (start := starts.get(league.season_of(day))) and day >= start)


def _has_stats_ids(table: Table, league: League) -> bool:
    """Whether the file's game ids are a statistics site's. Others can have the same length."""
    if not (table.has("GAME_ID") and league.team_ids(STATS)):
        return False
    rows = np.flatnonzero(table.kept)
    rows = rows[:: len(rows) // 100 + 1]
    days = table.peek("date", table.date_reader("date", FIRST_YEAR, league.zone)).at(rows)
    numbers = table.peek("GAME_ID", cells.identifier).at(rows)
    fits = [
        stats_ids.is_of_year(number, day.year)
        for number, day in zip(numbers, days, strict=True)
        if number and day
    ]
    return sum(fits) > 0.9 * len(fits) and _has_teams_of(table, league)


def _has_teams_of(table: Table, league: League) -> bool:
    names = other_names_in(league, has_places=False)
    teams = table.texts("team" if table.has("team") else "home_team")
    return bool(teams.where(lambda text: loose_key(text) in names)[table.kept].sum() > table.kept.sum() / 2)


def _has_espn_types(table: Table, league: League) -> bool:
    """ESPN numbers the parts of a season, and its games' ids have nine digits."""
    if not (table.has("season_type") and league.team_ids("espn")):
        return False
    numbers = table.distinct(table.peek("GAME_ID", cells.identifier))
    has_words = table.peek("season_type", read_stage).where(bool).any()
    return (
        not has_words
        and all(10**8 <= (number or 0) < 10**9 for number in numbers)
        and _has_teams_of(table, league)
    )


def _espn_stage(text: str) -> Stage | None:
    return events.stage_of(cells.count(text), None)
