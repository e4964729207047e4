"""A season's team and player box scores. ESPN's faults pass through, so the figures are checked."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Any

from ranking_core.errors import InputError
from ranking_core.leagues import NBA, nba
from ranking_core.leagues.records import BoxScore, PlayerBoxScore, Reject
from ranking_core.sources.basketball.espn.events import STAGES
from ranking_core.sources.basketball.espn.site import TEAM_BY_ID, team_of
from ranking_core.sources.basketball.sportsdataverse.parquet import FIRST_SEASON, FOLDER, Row, read_rows
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Page, ScrapeWindow

GAME = ("game_date", "season_type", "team_id", "opponent_team_id", "team_score")
# In the order of the records' fields, after the points.
SHOTS = (
    "field_goals_made", "field_goals_attempted", "three_point_field_goals_made",
    "three_point_field_goals_attempted", "free_throws_made", "free_throws_attempted",
)  # fmt: skip
COUNTS = (
    *SHOTS,
    "offensive_rebounds",
    "defensive_rebounds",
    "assists",
    "steals",
    "blocks",
    "turnovers",
    "fouls",
)
TEAM_COUNTS = tuple("total_turnovers" if name == "turnovers" else name for name in COUNTS)
PLAYER = ("athlete_id", "athlete_display_name", "minutes", "points")
FEWEST_ASSISTS_PER_BASKET = 0.3
"""Over a season it is about 0.6. The team file of 2017-18 has a sixth of that."""
FEWEST_TEAM_MINUTES = 200
"""A team plays 240. Some games of 2020-21 give its players none."""


def plan(window: ScrapeWindow) -> Iterator[Page]:
    """The files of each season with a wanted game. They settle, unless they left a regular season short."""
    by_season = defaultdict(list)
    for game in window.games:
        by_season[nba.season_of(game.game_date)].append(game)
    for season, games in by_season.items():
        if season < FIRST_SEASON:
            continue
        age, last_day = nba.season_of(window.today) - season, NBA.last_day(season)
        needs_teams = any(game.lacks_box_score or game.is_recent for game in games)
        if needs_teams:
            yield Page(_address("team_box", season), last_day, may_be_missing=age == 0, again_after_days=0)
        # Without older seasons' players, today's ratings are all but the same.
        players = Page(_address("player_box", season), last_day, may_be_missing=age != 1)
        if any(game.lacks_players and game.stage == "regular" for game in games):
            players = players._replace(again_after_days=0 if needs_teams or age <= 1 else 7)
        yield players


def parse(body: bytes, page: Page) -> list[BoxScore | PlayerBoxScore | Reject]:
    season = nba.season_of(page.through)
    return [*(_teams if page.url == _address("team_box", season) else _players)(body, season)]


def _address(kind: str, season: int) -> str:
    return f"{FOLDER}/{kind}/parquet/{kind}_{season}.parquet"


def _teams(body: bytes, season: int) -> list[BoxScore | Reject]:
    rows = read_rows(body, (*GAME, *SHOTS), optional=TEAM_COUNTS[len(SHOTS) :])
    boxes, rejects = read_entries(rows, lambda row: _team_box(row, season))
    rejects += _missing_columns(rows, TEAM_COUNTS, season)
    counted = [box for box in boxes if box.assists is not None]
    assists = sum(box.assists or 0 for box in counted)
    baskets = sum(box.field_goals_made or 0 for box in counted)
    if assists < FEWEST_ASSISTS_PER_BASKET * baskets:
        boxes = [box._replace(assists=None) for box in boxes]
        reason = f"the team assists of {nba.season_name(season)} are far too few, and are stored as unknown"
        rejects.append(Reject(reason, f"{assists} assists on {baskets} baskets"))
    return [*boxes, *rejects]


def _team_box(row: Row, season: int) -> BoxScore | None:
    if not (side := _side(row, season)):
        return None
    counts = _counts(row, TEAM_COUNTS)
    if not row["field_goals_attempted"]:
        raise InputError("the box score is empty")
    return BoxScore(*side, None, int(row["team_score"]), *counts)


def _players(body: bytes, season: int) -> list[PlayerBoxScore | Reject]:
    rows = read_rows(body, (*GAME, *PLAYER, *SHOTS), optional=(*COUNTS[len(SHOTS) :], "plus_minus"))
    lines, rejects = read_entries(rows, lambda row: _player_line(row, season))
    rejects += _missing_columns(rows, (*COUNTS, "plus_minus"), season)
    sides = defaultdict(list)
    for line, score in lines:
        sides[line.game_id, line.team, score].append(line)
    lineups, short_sides = read_entries(
        sides, lambda side: _checked(sides[side], score=side[2]), lambda side: f"{side[0]} {side[1]}"
    )
    return [*(line for lineup in lineups for line in lineup), *rejects, *short_sides]


def _player_line(row: Row, season: int) -> tuple[PlayerBoxScore, int] | None:
    """With his team's score. A player who sat out has a row without figures."""
    if row["points"] is None or not (side := _side(row, season)):
        return None
    who = (f"espn:{int(row['athlete_id'])}", row["athlete_display_name"].strip())
    minutes = None if row["minutes"] is None else float(row["minutes"])
    margin = str(row.get("plus_minus"))  # Text, such as "+1", or dashes in the early seasons.
    figures: list[Any] = [minutes, int(row["points"]), *_counts(row, COUNTS)]
    figures.append(int(float(margin)) if margin[-1:].isdigit() else None)
    return PlayerBoxScore(*side, *who, *figures), int(row["team_score"])


def _checked(lineup: list[PlayerBoxScore], score: int) -> list[PlayerBoxScore]:
    """A lineup that lacks a scorer would pass him off as absent, so it is left for another source."""
    lineup = list(dict.fromkeys(lineup))
    if (points := sum(line.points for line in lineup)) != score:
        raise InputError(f"the players have {points} of their team's {score} points")
    if sum(line.minutes or 0 for line in lineup) < FEWEST_TEAM_MINUTES:
        return [line._replace(minutes=None) for line in lineup]
    return lineup


def _side(row: Row, season: int) -> tuple[str, str] | None:
    """The game's id and the team. None for the preseason, and for All-Star games, which have no franchise."""
    team_ids = int(row["team_id"]), int(row["opponent_team_id"])
    return _named(row["game_date"], *team_ids, season) if int(row["season_type"]) in STAGES else None


@lru_cache(maxsize=64)
def _named(day: date, team_id: int, opponent_id: int, season: int) -> tuple[str, str] | None:
    if str(team_id) not in TEAM_BY_ID and str(opponent_id) not in TEAM_BY_ID:
        return None
    if nba.season_of(day) != season:
        raise InputError(f"the file of {nba.season_name(season)} has a game of {day}")
    return nba.game_id(day, team_of(team_id), team_of(opponent_id)), team_of(team_id)


def _counts(row: Row, names: tuple[str, ...]) -> list[int | None]:
    return [None if row.get(name) is None else int(row[name]) for name in names]


def _missing_columns(rows: list[Row], names: tuple[str, ...], season: int) -> list[Reject]:
    return [
        Reject(f"a file of {nba.season_name(season)} has no column {name}, which is stored as unknown", name)
        for name in names
        if rows and name not in rows[0]
    ]
