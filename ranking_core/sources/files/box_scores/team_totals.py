"""Team box scores with a row for each side, its opponent and whether it was at home."""

import numpy as np

from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, Game
from ranking_core.sources.basketball.sportsdataverse.box_scores import FEWEST_ASSISTS_PER_BASKET
from ranking_core.sources.files.box_scores import espn_rows
from ranking_core.sources.files.box_scores.sides import (
    FIGURES,
    PLAYER_COLUMNS,
    final_game,
    matchup_of,
    note_unstaged,
    paired,
    read_team_stats,
    reject_sides,
)
from ranking_core.sources.files.file_format import FileFormat, has_ids_of, is_basketball, read_days
from ranking_core.sources.files.games.by_team import read_sites
from ranking_core.sources.files.games.identity import read_game_ids
from ranking_core.sources.files.games.results import read_arena
from ranking_core.sources.files.games.stages import STAGE_COLUMNS, leave_out_exhibitions, read_stages
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames, either, frame_of_records
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import read_teams

TEAM_COLUMNS = ("team", "opponent")


def read_team_totals(table: Table, league: League) -> Frames:
    day = read_days(table, league)
    team, opponent = read_teams(table, league, day, *TEAM_COLUMNS)
    game_id = read_game_ids(table, league, "opponent", day, [team, opponent], author=team)
    # Before any row is lost to a faulty figure, since the stages may have to be counted out.
    stage = read_stages(table, league, game_id, day, team, opponent)
    site = read_sites(table)
    matchup = table.combine("home", matchup_of, team, opponent, site.map(lambda site: site == "home"))
    is_neutral = table.read("neutral", cells.flag, required=False).where(bool) | site.where(
        lambda it: it == "neutral"
    )
    stats = read_team_stats(table, league)
    games = _games(table, league, (game_id, stage, day, matchup, team, stats["points"]), is_neutral)
    return games | table.frame(BoxScore, game_id=game_id, team=team, **stats)


def read_espn_totals(table: Table, league: League) -> Frames:
    """ESPN's faults pass through into sportsdataverse's files: empty box scores, and a season's assists."""
    game_id, _, day, _, team = sides = espn_rows.read_sides(table, league)
    stats = read_team_stats(table, league)
    games = _games(table, league, (*sides, stats["points"]), np.zeros_like(table.kept))
    is_empty = table.kept & ~stats["field_goals_attempted"].where(bool)
    if is_empty.any():
        table.notes.append(f"Left out {is_empty.sum():,} empty box scores. Their games are loaded.")
    season = day.map(lambda day: day and league.season_of(day))
    assists, baskets = stats["assists"].numbers(), stats["field_goals_made"].numbers()
    for value in table.distinct(season):
        is_then = season.numbers() == value
        counted = table.kept & is_then & ~np.isnan(assists + baskets)
        if assists[counted].sum() < FEWEST_ASSISTS_PER_BASKET * baskets[counted].sum():
            stats["assists"] = either(is_then, day.map(lambda _: None), stats["assists"])
            table.notes.append(
                f"The assists of {league.season_name(value)} are far too few, and are left out."
            )
    return games | table.frame(BoxScore, ~is_empty, game_id=game_id, team=team, **stats)


def _games(table: Table, league: League, sides: tuple[Column, ...], is_neutral: np.ndarray) -> Frames:
    games, unstaged, arena = {}, [], read_arena(table)
    against = table.read("opponent_score", cells.count, required=False)
    for first, second in paired(table, against.of, *sides):
        if not (first.matchup.is_visiting or second.matchup.is_visiting):
            reject_sides(table, (first, second), "home", "both teams are at home")
        elif sides[1].of(first.row):
            game = final_game(league, first, second)
            games[int(table.row_numbers[first.row])] = game._replace(
                is_neutral=game.is_neutral or bool(is_neutral[first.row]), arena=arena.of(first.row)
            )
        else:
            unstaged.append(first.game_id)
    note_unstaged(table, unstaged)
    return {Game: frame_of_records(Game, games)}


TEAM_TOTALS = FileFormat(
    Layout(
        "team box scores",
        ("date", *TEAM_COLUMNS, "home", "PTS", "FGA"),
        ("league", *STAGE_COLUMNS, "neutral", "arena", "opponent_score", "MIN"),
        any_of=FIGURES,
        never=PLAYER_COLUMNS,
    ),
    read_team_totals,
    is_basketball,
    TEAM_COLUMNS,
    prepare=leave_out_exhibitions,
)
ESPN_TOTALS = FileFormat(
    Layout(
        "sportsdataverse's team box scores",
        ("season_type", "date", *espn_rows.ID_COLUMNS, *espn_rows.NAME_COLUMNS, "home", "PTS", "FGA"),
        ("league", "GAME_ID", "opponent_score"),
        any_of=FIGURES,
        never=PLAYER_COLUMNS,
    ),
    read_espn_totals,
    has_ids_of(espn_rows.ISSUER),
    espn_rows.NAME_COLUMNS,
)
