"""What the shapes share: a row's figures, and a game from the rows of its two sides."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.league import PLAYERS_ON_COURT
from ranking_core.leagues.records import BOX_STATS, Game, Stage
from ranking_core.sources.files.games.by_team import read_site
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column
from ranking_core.sources.files.tabular.table import Table

# In the order of BOX_STATS.
STAT_COLUMNS = (
    "MIN", "PTS", "FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA", "OREB", "DREB", "AST", "STL", "BLK", "TOV",
    "PF",
)  # fmt: skip
FIGURES = STAT_COLUMNS[2:]
"""What a box score has beyond a result."""
PLAYER_COLUMNS = ("PLAYER_ID", "PLAYER_NAME", "athlete_id", "athlete_display_name")


class Matchup(NamedTuple):
    home: str
    away: str
    is_visiting: bool
    """Whether the row's own team is the visitor. Both are in a neutral game."""


class Side(NamedTuple):
    """What one team's row says of its game."""

    row: int
    game_id: str
    stage: Stage
    day: date
    matchup: Matchup
    team: str
    points: int


def read_stats(table: Table) -> dict[str, Column]:
    return {
        field: table.read(name, cells.minutes if name == "MIN" else cells.count, required=name == "PTS")
        for field, name in zip(BOX_STATS, STAT_COLUMNS, strict=True)
    }


def read_team_stats(table: Table, league: League) -> dict[str, Column]:
    """Some files give the minutes of the game, and others those of its five positions together."""

    def of_all_positions(minutes: float | None) -> float | None:
        is_clock = minutes is not None and minutes < league.games.team_minutes / 2
        return minutes * PLAYERS_ON_COURT if minutes and is_clock else minutes

    stats = read_stats(table)
    return stats | {"minutes": stats["minutes"].map(of_all_positions)}


def team_by_id(league: League, issuer: str) -> Callable[[str], str]:
    codes = league.team_ids(issuer)

    def team(text: str) -> str:
        if (team_id := str(cells.identifier(text))) not in codes:
            raise InputError(f"{text!r} is the id of no team of {league.name}, such as {min(codes)}")
        return codes[team_id]

    return team


def is_at_home(text: str) -> bool:
    return read_site(text) == "home"


def matchup_of(team: str, opponent: str, is_home: bool) -> Matchup:
    return Matchup(team, opponent, False) if is_home else Matchup(opponent, team, True)


def paired(
    table: Table, opponent_score: Callable[[int], int | None], *columns: Column
) -> Iterator[tuple[Side, Side]]:
    """Each game's two sides, from columns in the order of `Side`.

    A row that stands alone gives both if `opponent_score` has one for it, and otherwise only its box score.
    """
    rows = np.flatnonzero(table.kept)
    games: dict[str, list[Side]] = defaultdict(list)
    for side in map(Side, rows.tolist(), *(column.at(rows) for column in columns), strict=True):
        games[side.game_id].append(side)
    alone = []
    for together in games.values():
        if len(together) == 2 and together[0].team != together[1].team:
            yield together[0], together[1]
            continue
        sides = _without_repeats(table, together)
        if len(sides) > len({side.team for side in sides}):
            reject_sides(table, sides, "PTS", "the file gives this game two different scores")
        elif len(sides) == 2:
            yield sides[0], sides[1]
        elif (against := opponent_score(sides[0].row)) is not None:
            yield sides[0], opposite(sides[0], against)
        else:
            alone.append(sides[0].game_id)
    if alone:
        table.notes.append(
            f"{len(alone):,} games have no row for the other team, such as {min(alone)}. "
            "Their box scores load only if the games are stored already."
        )


def opposite(side: Side, points: int) -> Side:
    home, away, is_visiting = side.matchup
    return side._replace(
        matchup=Matchup(home, away, not is_visiting), team=home if is_visiting else away, points=points
    )


def note_unstaged(table: Table, game_ids: list[str]) -> None:
    if game_ids:
        table.notes.append(
            f"The file has no column stage, and {len(game_ids):,} games may be playoff games, such as "
            f"{min(game_ids)}. Their box scores load only if the games are stored already."
        )


def reject_sides(table: Table, sides: Sequence[Side], name: str, reason: str) -> None:
    for side in sides:
        table.reject(side.row, name, reason)


def final_game(league: League, first: Side, second: Side) -> Game:
    # Taking the lesser matchup keeps the order of a neutral game's rows from mattering.
    home, away, _ = min(first.matchup, second.matchup)
    points = {first.team: first.points, second.team: second.points}
    is_neutral = first.matchup.is_visiting and second.matchup.is_visiting
    return Game(
        game_id=first.game_id,
        season=league.season_of(first.day),
        game_date=first.day,
        stage=first.stage,
        status="final",
        home_team=home,
        away_team=away,
        is_neutral=is_neutral or league.is_neutral_by_rule(first.day, first.stage),
        home_score=points[home],
        away_score=points[away],
    )


def _without_repeats(table: Table, sides: list[Side]) -> list[Side]:
    """Exports that overlap hold a game twice. The later rows count."""
    latest = list({(side.team, side.points): side for side in sides}.values())
    table.kept[[side.row for side in set(sides) - set(latest)]] = False
    return latest
