"""A season's team and player box scores. ESPN's faults pass through, so the figures are checked."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, PlayerBoxScore, Reject
from ranking_core.sources.basketball.espn.dates import local_date
from ranking_core.sources.basketball.espn.events import STAGES
from ranking_core.sources.basketball.espn.site import team_of, teams_by_id
from ranking_core.sources.basketball.lineups import mend_lineups, minutes_of
from ranking_core.sources.basketball.sportsdataverse.archive import ArchiveOptions, box_address, check_league
from ranking_core.sources.basketball.sportsdataverse.parquet import Row, read_rows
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
"""Over a season it is about 0.6. One season's team file has a sixth of that."""
LEAST_SHARE_OF_MINUTES = 5 / 6
"""Of those that a team plays. Some games give its players none."""


def plan(window: ScrapeWindow) -> Iterator[Page]:
    """The files of each season with a wanted game. They settle, unless they left a regular season short."""
    league, by_season = window.league, defaultdict(list)
    for game in window.games:
        by_season[league.season_of(game.game_date)].append(game)
    for season, games in by_season.items():
        if season < ArchiveOptions.of(league).first_season:
            continue
        age, last_day = league.season_of(window.today) - season, league.last_day(season)
        needs_teams = any(game.lacks_box_score or game.is_recent for game in games)
        if needs_teams:
            yield Page(
                box_address(league, "team_box", season), last_day, may_be_missing=age == 0, again_after_days=0
            )
        # Without older seasons' players, today's ratings are all but the same.
        players = Page(box_address(league, "player_box", season), last_day, may_be_missing=age != 1)
        players = players._replace(tells_from=league.first_day(season))
        if any(game.lacks_players and game.stage == "regular" for game in games):
            players = players._replace(again_after_days=0 if needs_teams or age <= 1 else 7)
        yield players


def parse(body: bytes, page: Page, league: League) -> list[BoxScore | PlayerBoxScore | Reject]:
    season = league.season_of(page.through)
    read = _teams if page.url == box_address(league, "team_box", season) else _players
    return [*read(body, league, season)]


def _teams(body: bytes, league: League, season: int) -> list[BoxScore | Reject]:
    rows = read_rows(
        body, (*GAME, *SHOTS), optional=("team_uid", "game_date_time", *TEAM_COUNTS[len(SHOTS) :])
    )
    check_league(rows, "team_uid", league)
    boxes, rejects = read_entries(rows, lambda row: _team_box(row, league, season))
    rejects += _missing_columns(rows, TEAM_COUNTS, league.season_name(season))
    counted = [box for box in boxes if box.assists is not None]
    assists = sum(box.assists or 0 for box in counted)
    baskets = sum(box.field_goals_made or 0 for box in counted)
    if assists < FEWEST_ASSISTS_PER_BASKET * baskets:
        boxes = [box._replace(assists=None) for box in boxes]
        reason = (
            f"the team assists of {league.season_name(season)} are far too few, and are stored as unknown"
        )
        rejects.append(Reject(reason, f"{assists} assists on {baskets} baskets"))
    return [*{(box.game_id, box.team): box for box in boxes}.values(), *rejects]  # A game can be there twice.


def _team_box(row: Row, league: League, season: int) -> BoxScore | None:
    if not (side := _side(row, league, season)):
        return None
    counts = _counts(row, TEAM_COUNTS)
    if not row["field_goals_attempted"]:
        raise InputError("the box score is empty")
    return BoxScore(*side, None, int(row["team_score"]), *counts)


def _players(body: bytes, league: League, season: int) -> list[PlayerBoxScore | Reject]:
    optional = ("team_uid", "game_date_time", *COUNTS[len(SHOTS) :], "plus_minus")
    rows = read_rows(body, (*GAME, *PLAYER, *SHOTS), optional)
    check_league(rows, "team_uid", league)
    lines, rejects = read_entries(rows, lambda row: _player_line(row, league, season))
    rejects += _missing_columns(rows, (*COUNTS, "plus_minus"), league.season_name(season))
    games, scores = defaultdict(list), defaultdict[str, dict[str, int]](dict)
    for line, score in lines:
        games[line.game_id].append(line)
        scores[line.game_id][line.team] = score
    sides: dict[tuple[str, str, int], list[PlayerBoxScore]] = {}
    for game_id, listed in games.items():
        mended, unplaced = mend_lineups(listed, scores[game_id], league)
        sides |= {(game_id, team, scores[game_id][team]): lineup for team, lineup in mended.items()}
        rejects += unplaced
    lineups, short_sides = read_entries(
        sides, lambda side: _checked(sides[side], side[2], league), lambda side: f"{side[0]} {side[1]}"
    )
    return [*(line for lineup in lineups for line in lineup), *rejects, *short_sides]


def _player_line(row: Row, league: League, season: int) -> tuple[PlayerBoxScore, int] | None:
    """With the team's score. A player who sat out has a row without figures."""
    if row["points"] is None or not (side := _side(row, league, season)):
        return None
    who = (f"espn:{int(row['athlete_id'])}", " ".join(row["athlete_display_name"].split()))
    minutes = None if row["minutes"] is None else float(row["minutes"])
    margin = str(row.get("plus_minus"))  # Text, such as "+1", or dashes in the early seasons.
    figures: list[Any] = [minutes, int(row["points"]), *_counts(row, COUNTS)]
    figures.append(int(float(margin)) if margin[-1:].isdigit() else None)
    return PlayerBoxScore(*side, *who, *figures), int(row["team_score"])


def _checked(lineup: list[PlayerBoxScore], score: int, league: League) -> list[PlayerBoxScore]:
    """A lineup that lacks a scorer would pass one off as absent, so it is left for another source."""
    # A game can be there twice, and its copies can differ in a figure.
    lineup = list({line.outside_id: line for line in lineup}.values())
    if (points := sum(line.points for line in lineup)) != score:
        raise InputError(f"the players have {points} of their team's {score} points")
    if minutes_of(lineup) < LEAST_SHARE_OF_MINUTES * league.games.team_minutes:
        return [line._replace(minutes=None) for line in lineup]
    return lineup


def _side(row: Row, league: League, season: int) -> tuple[str, str] | None:
    """The game's id and the team. None for the preseason, and for All-Star games, which have no franchise."""
    team_ids = int(row["team_id"]), int(row["opponent_team_id"])
    if int(row["season_type"]) not in STAGES:
        return None
    return _named(
        _tip_off_date(row.get("game_date_time"), league) or row["game_date"], *team_ids, league, season
    )


@lru_cache(maxsize=64)
def _tip_off_date(tip_off: object, league: League) -> date | None:
    """As the schedule reckons it, where `game_date` is New York's. A time without a zone tells nothing."""
    with suppress(ValueError):
        if (start := datetime.fromisoformat(str(tip_off))).tzinfo:
            return local_date(start, league)
    return None


@lru_cache(maxsize=64)
def _named(day: date, team_id: int, opponent_id: int, league: League, season: int) -> tuple[str, str] | None:
    if teams_by_id(league).keys().isdisjoint((str(team_id), str(opponent_id))):
        return None
    if league.season_of(day) != season:
        raise InputError(f"the file of {league.season_name(season)} has a game of {day}")
    team = team_of(team_id, league)
    return league.game_id(day, team, team_of(opponent_id, league)), team


def _counts(row: Row, names: tuple[str, ...]) -> list[int | None]:
    return [None if row.get(name) is None else int(row[name]) for name in names]


def _missing_columns(rows: list[Row], names: tuple[str, ...], season_name: str) -> list[Reject]:
    return [
        Reject(f"a file of {season_name} has no column {name}, which is stored as unknown", name)
        for name in names
        if rows and name not in rows[0]
    ]
