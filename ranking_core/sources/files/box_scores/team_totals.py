"""Team box scores in plain columns: a row for each side, with its opponent and whether it was at home."""

from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, Game
from ranking_core.sources.files.box_scores.sides import (
    STAT_COLUMNS,
    final_game,
    is_at_home,
    matchup_of,
    paired,
    read_stats,
    reject_sides,
)
from ranking_core.sources.files.file_format import FileFormat, first_year, is_basketball
from ranking_core.sources.files.games import read_game_ids, read_stages, read_teams
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Frames, frame_of_records
from ranking_core.sources.files.tabular.header import Layout
from ranking_core.sources.files.tabular.table import Table

TEAM_COLUMNS = ("team", "opponent")


def read_team_totals(table: Table, league: League) -> Frames:
    day = table.read_dates("date", first_year(league))
    team, opponent = read_teams(table, league, day, *TEAM_COLUMNS)
    game_id = read_game_ids(table, league, "opponent", day, [team, opponent], author=team)
    # Before any row is lost to a faulty figure, since the stages may have to be counted out.
    stage = read_stages(table, league, game_id, day, team, opponent)
    matchup = table.combine("home", matchup_of, team, opponent, table.read("home", is_at_home))
    is_neutral = table.read("neutral", cells.flag, required=False).where(bool)
    stats = read_stats(table)
    games = {}
    unstaged: list[str] = []
    for first, second in paired(table, "opponent", game_id, stage, day, matchup, team, stats["points"]):
        if not (first.matchup.is_visiting or second.matchup.is_visiting):
            reject_sides(table, (first, second), "home", "both teams are at home")
        elif stage.values[stage.codes[first.row]]:
            game = final_game(league, first, second)
            game = game._replace(is_neutral=game.is_neutral or bool(is_neutral[first.row]))
            games[int(table.row_numbers[first.row])] = game
        else:
            unstaged.append(first.game_id)
    if unstaged:
        table.notes.append(
            f"The file has no column stage, and {len(unstaged):,} games may be playoff games, such as "
            f"{min(unstaged)}. Their box scores load only if the games are stored already."
        )
    return {Game: frame_of_records(Game, games)} | table.frame(BoxScore, game_id=game_id, team=team, **stats)


TEAM_TOTALS = FileFormat(
    Layout(
        "team box scores",
        ("date", *TEAM_COLUMNS, "home", *STAT_COLUMNS[1:]),
        ("league", "stage", "playoff", "neutral", "MIN"),
    ),
    read_team_totals,
    is_basketball,
    TEAM_COLUMNS,
)
