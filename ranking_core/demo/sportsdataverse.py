"""sportsdataverse's Parquet files of the simulated basketball, as built on the day before `today`."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from io import BytesIO
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ranking_core.demo.basketball import LEAGUE
from ranking_core.demo.basketball.box_scores import STATS
from ranking_core.demo.basketball.schedule import CODES
from ranking_core.demo.basketball.season import BasketballSeason, SimulatedGame
from ranking_core.demo.espn import SEASON_TYPES, arena_of, event_id, start_of
from ranking_core.demo.world import World

Row = dict[str, Any]

FOLDER = f"raw.githubusercontent.com/sportsdataverse/{LEAGUE.sources['sportsdataverse']['folder']}"
_SCHEDULE = f"{FOLDER.rpartition('/')[2]}_schedule"
_COUNTS = {
    "FGM": "field_goals_made", "FGA": "field_goals_attempted",
    "FG3M": "three_point_field_goals_made", "FG3A": "three_point_field_goals_attempted",
    "FTM": "free_throws_made", "FTA": "free_throws_attempted",
    "OREB": "offensive_rebounds", "DREB": "defensive_rebounds",
    "AST": "assists", "STL": "steals", "BLK": "blocks", "TOV": "turnovers", "PF": "fouls",
}  # fmt: skip


def parquet_file(world: World, today: date, name: str) -> bytes:
    """Raises `LookupError` for a file that there is not."""
    [(kind, number)] = re.findall(r"^(\w+)_(\d{4})\.parquet$", name) or [("", "")]
    rows_of = {_SCHEDULE: _schedule, "team_box": _team_box, "player_box": _player_box}[kind]
    season, built_on = world.basketball_season(int(number)), today - timedelta(days=1)
    games = (game for game in season.games if game.listed_on <= built_on)
    if not (rows := [row for game in games for row in rows_of(season, game, game.day < built_on)]):
        raise LookupError(name)
    file = BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), file)
    return file.getvalue()


def _schedule(season: BasketballSeason, game: SimulatedGame, is_final: bool) -> Iterator[Row]:
    yield {
        "id": int(event_id(season, game)),
        "date": f"{start_of(game):%Y-%m-%dT%H:%MZ}",
        "season_type": SEASON_TYPES[game.stage],
        "type_abbreviation": "STD",
        "neutral_site": False,
        "venue_full_name": arena_of(game),
        "status_period": (4.0 + game.overtimes) * is_final,
        "status_type_name": "STATUS_FINAL" if is_final else "STATUS_SCHEDULED",
        "status_type_completed": is_final,
        "home_id": LEAGUE.teams[game.home_team].ids["espn"],
        "home_score": game.home_score * is_final,
        "away_id": LEAGUE.teams[game.away_team].ids["espn"],
        "away_score": game.away_score * is_final,
    }


def _team_box(season: BasketballSeason, game: SimulatedGame, is_final: bool) -> Iterator[Row]:
    for side in (0, 1) if is_final else ():
        stats = dict(zip(STATS, season.box_scores.teams[game.number, side].tolist(), strict=True))
        counts = {name: stats[stat] for stat, name in _COUNTS.items()}
        yield _side(game, side) | counts | {"total_turnovers": stats["TOV"]}


def _player_box(season: BasketballSeason, game: SimulatedGame, is_final: bool) -> Iterator[Row]:
    for side, team in enumerate((game.home_team, game.away_team) if is_final else ()):
        shared, lines = _side(game, side), season.box_scores.players[game.number, side].tolist()
        for player, line in zip(season.rosters.players[CODES.index(team)], lines, strict=True):
            stats = dict(zip(STATS, line, strict=True))
            figures = {name: stats[stat] for stat, name in _COUNTS.items()}
            figures |= {
                "minutes": stats["MIN"],
                "points": stats["PTS"],
                "plus_minus": f"{stats['PLUS_MINUS']:+}",
            }
            who = {"athlete_id": player.number, "athlete_display_name": player.name}
            yield shared | who | (figures if stats["MIN"] else dict.fromkeys(figures))


def _side(game: SimulatedGame, side: int) -> Row:
    ids = [LEAGUE.teams[team].ids["espn"] for team in (game.home_team, game.away_team)]
    return {
        "game_date": game.day,
        "season_type": SEASON_TYPES[game.stage],
        "team_id": ids[side],
        "opponent_team_id": ids[1 - side],
        "team_score": (game.home_score, game.away_score)[side],
    }
