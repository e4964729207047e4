"""sportsdataverse's player box scores, under ESPN's ids. They give the games and the teams' totals too."""

from collections import defaultdict
from datetime import date
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, Game, PlayerBoxScore, Stage
from ranking_core.sources.files.box_scores.sides import (
    STAT_COLUMNS,
    Side,
    final_game,
    is_at_home,
    matchup_of,
    read_stats,
    team_by_id,
)
from ranking_core.sources.files.file_format import FileFormat, first_year, has_ids_of
from ranking_core.sources.files.games import checked_game_id
from ranking_core.sources.files.stages import flagged_stage
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames, frame_of_records
from ranking_core.sources.files.tabular.header import Layout
from ranking_core.sources.files.tabular.table import Table

ISSUER = "espn"
ID_COLUMNS = ("team_id", "opponent_team_id")
# ESPN numbers each league's teams from 1, so only their names tell the league.
NAME_COLUMNS = ("team_display_name", "opponent_team_display_name")
# By `season_type`. The preseason (1) and the off-season (4) are left out.
STAGES: dict[int, Stage | None] = {1: None, 2: "regular", 3: "playoff", 4: None, 5: "play_in"}
MINUTES_LOST_TO_ROUNDING = 10


class Lineup(NamedTuple):
    """One team's rows in one listing of a game. `side.points` is the team's score."""

    side: Side
    opponent_score: int
    rows: list[int]
    totals: dict[str, Any]
    """By field of `BoxScore`. None if a player's figure is unknown."""

    @property
    def is_whole(self) -> bool:
        return bool(self.totals["points"] == self.side.points)


def read_lineups(table: Table, league: League) -> Frames:
    season_type = table.read("season_type", _stage)
    table.leave_out(season_type, lambda stage: stage is None)
    _leave_out_exhibitions(table, league)
    # A player who sat out has a row without figures, whatever `did_not_play` says.
    table.kept &= table.peek("PTS").where(bool) | table.peek("FGA").where(bool)
    day = table.read_dates("date", first_year(league))
    team, opponent = (table.read(name, team_by_id(league, ISSUER)) for name in ID_COLUMNS)
    game_id = table.combine("opponent_team_id", partial(checked_game_id, league), day, team, opponent)
    stage = table.combine("season_type", partial(_stage_on, league), day, season_type)
    matchup = table.combine("home_away", matchup_of, team, opponent, table.read("home_away", is_at_home))
    score, opponent_score = (table.read(name, cells.count) for name in ("team_score", "opponent_team_score"))
    player = {
        "outside_id": table.read("athlete_id", lambda text: f"{ISSUER}:{cells.identifier(text)}"),
        "player_name": table.read("athlete_display_name"),
        "plus_minus": table.read("PLUS_MINUS", cells.count, required=False),
    }
    listing, stats = table.read("game_id", cells.identifier), read_stats(table)
    sides = (game_id, stage, day, matchup, team, score)
    lineups = _lineups(table, listing, player["outside_id"], opponent_score, sides, stats)
    games, boxes = _games_and_totals(table, league, lineups)
    players = table.frame(PlayerBoxScore, game_id=game_id, team=team, **player, **stats)
    return {Game: frame_of_records(Game, games), BoxScore: frame_of_records(BoxScore, boxes)} | players


def _stage(text: str) -> Stage | None:
    if (number := cells.count(text)) not in STAGES:
        raise InputError(f"{text!r} is not a season type: 2 is the regular season, and 3 the playoffs")
    return STAGES[number]


def _stage_on(league: League, day: date, stage: Stage) -> Stage:
    return flagged_stage(league, day, is_playoff=False) if stage == "regular" else stage


def _leave_out_exhibitions(table: Table, league: League) -> None:
    """An All-Star game comes as a regular game, between two teams that are no franchises."""
    known = {None, *map(int, league.team_ids(ISSUER))}
    is_franchise = [table.peek(name, cells.identifier).where(known.__contains__) for name in ID_COLUMNS]
    table.kept &= is_franchise[0] | is_franchise[1]


def _lineups(
    table: Table,
    listing: Column,
    player: Column,
    opponent_score: Column,
    sides: tuple[Column, ...],
    stats: dict[str, Column],
) -> dict[str, list[list[Lineup]]]:
    """By `game_id`, the lineups of each of its listings. Of a player's repeated rows, the last counts."""
    rows = np.flatnonzero(table.kept)
    by_side: dict[tuple[Any, ...], dict[str, int]] = defaultdict(dict)
    keys = zip(*(column.at(rows) for column in (listing, opponent_score, *sides)), strict=True)
    for row, key, player_id in zip(rows.tolist(), keys, player.at(rows), strict=True):
        by_side[key][player_id] = row
    figures = np.column_stack([np.array(stat.values, dtype=float)[stat.codes] for stat in stats.values()])
    listings: dict[str, dict[int, list[Lineup]]] = defaultdict(lambda: defaultdict(list))
    for (listing_id, against, *told), players in by_side.items():
        own_rows = list(players.values())
        sums = [None if np.isnan(total) else round(total) for total in figures[own_rows].sum(axis=0).tolist()]
        side = Side(own_rows[0], *told)
        listings[side.game_id][listing_id].append(
            Lineup(side, against, own_rows, dict(zip(stats, sums, strict=True)))
        )
    return {game_id: list(by_id.values()) for game_id, by_id in listings.items()}


def _games_and_totals(
    table: Table, league: League, lineups: dict[str, list[list[Lineup]]]
) -> tuple[dict[int, Game], dict[int, BoxScore]]:
    """By row of the file. It leaves in `table.kept` only the lineups that are used."""
    games, boxes, short = {}, {}, []
    table.kept[:] = False
    for listings in lineups.values():
        everyone = [lineup for listing in listings for lineup in listing]
        if len({_game(league, lineup) for lineup in everyone}) > 1:
            for row in (row for lineup in everyone for row in lineup.rows):
                table.reject(
                    row, "team_score", "the rows of this game differ on its score, stage or home team"
                )
            continue
        fullest = max(listings, key=lambda listing: sum(len(lineup.rows) for lineup in listing))
        game = _game(league, fullest[0])._replace(overtimes=_overtimes(league, fullest))
        games[int(table.row_numbers[fullest[0].side.row])] = game
        for lineup in fullest:
            if not lineup.is_whole:  # It would pass a scorer off as absent.
                short.append(f"{lineup.side.team} on {game.game_date}")
                continue
            table.kept[lineup.rows] = True
            totals: dict[str, Any] = lineup.totals | {"minutes": _minutes(league, game.overtimes)}
            boxes[int(table.row_numbers[lineup.side.row])] = BoxScore(
                game.game_id, lineup.side.team, **totals
            )
    if short:
        table.notes.append(
            f"Left out {len(short):,} lineups whose points do not add up to the score, such as {short[0]}. "
            "Their games are loaded."
        )
    return games, boxes


def _game(league: League, lineup: Lineup) -> Game:
    side, (home, away, is_visiting) = lineup.side, lineup.side.matchup
    other = side._replace(
        matchup=side.matchup._replace(is_visiting=not is_visiting),
        team=home if is_visiting else away,
        points=lineup.opponent_score,
    )
    return final_game(league, side, other)


def _overtimes(league: League, listing: list[Lineup]) -> int | None:
    """By the players' minutes, if they come near those of a game."""
    minutes = max((lineup.totals["minutes"] or 0 for lineup in listing if lineup.is_whole), default=0)
    beyond, overtime = minutes - league.games.team_minutes, league.games.team_overtime_minutes
    overtimes: int = max(round(beyond / overtime), 0)
    return overtimes if abs(beyond - overtimes * overtime) <= MINUTES_LOST_TO_ROUNDING else None


def _minutes(league: League, overtimes: int | None) -> int | None:
    rules = league.games
    return None if overtimes is None else rules.team_minutes + overtimes * rules.team_overtime_minutes


LINEUPS = FileFormat(
    Layout(
        "sportsdataverse's player box scores",
        (
            "game_id", "season_type", "date", *ID_COLUMNS, *NAME_COLUMNS, "home_away", "team_score",
            "opponent_team_score", "athlete_id", "athlete_display_name", *STAT_COLUMNS,
        ),
        ("league", "PLUS_MINUS"),
    ),
    read_lineups,
    has_ids_of(ISSUER),
    NAME_COLUMNS,
)  # fmt: skip
