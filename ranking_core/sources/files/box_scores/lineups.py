"""sportsdataverse's player box scores, under ESPN's ids. They give the games and the teams' totals too."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, Game, PlayerBoxScore
from ranking_core.sources.files.box_scores.espn_rows import ID_COLUMNS, ISSUER, NAME_COLUMNS, read_sides
from ranking_core.sources.files.box_scores.sides import (
    STAT_COLUMNS,
    Side,
    final_game,
    opposite,
    read_stats,
)
from ranking_core.sources.files.file_format import FileFormat, has_ids_of
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames, frame_of_records
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table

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
    # A player who sat out has a row without figures, whatever `did_not_play` says.
    table.kept &= table.peek("PTS").where(bool) | table.peek("FGA").where(bool)
    game_id, stage, day, matchup, team = read_sides(table, league)
    score, opponent_score = (table.read(name, cells.count) for name in ("team_score", "opponent_team_score"))
    player = {
        "outside_id": table.read("athlete_id", lambda text: f"{ISSUER}:{cells.identifier(text)}"),
        "player_name": table.read("athlete_display_name"),
        "plus_minus": table.read("PLUS_MINUS", cells.count, required=False),
    }
    listing, stats = table.read("GAME_ID", cells.identifier), read_stats(table)
    sides = (game_id, stage, day, matchup, team, score)
    lineups = _lineups(table, listing, player["outside_id"], opponent_score, sides, stats)
    games, boxes = _games_and_totals(table, league, lineups)
    players = table.frame(PlayerBoxScore, game_id=game_id, team=team, **player, **stats)
    return {Game: frame_of_records(Game, games), BoxScore: frame_of_records(BoxScore, boxes)} | players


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
    figures = np.column_stack([stat.numbers() for stat in stats.values()])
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
    return final_game(league, lineup.side, opposite(lineup.side, lineup.opponent_score))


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
            "GAME_ID", "season_type", "date", *ID_COLUMNS, *NAME_COLUMNS, "home", "team_score",
            "opponent_team_score", "athlete_id", "athlete_display_name", *STAT_COLUMNS,
        ),
        ("league", "PLUS_MINUS"),
    ),
    read_lineups,
    has_ids_of(ISSUER),
    NAME_COLUMNS,
)  # fmt: skip
