"""Games without box scores: a schedule, or plain results."""

from collections import Counter
from datetime import date
from functools import partial

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League, shipped
from ranking_core.leagues.records import Game, Stage, Status
from ranking_core.leagues.teams import team_key
from ranking_core.sources.files import stages
from ranking_core.sources.files.file_format import FileFormat, first_year, has_two_scores
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames, column_of
from ranking_core.sources.files.tabular.header import Layout
from ranking_core.sources.files.tabular.table import Table

TEAM_COLUMNS = ("home_team", "away_team")
SCORE_COLUMNS = ("home_score", "away_score")
GAME_COLUMNS = ("date", *TEAM_COLUMNS)


def read_teams(table: Table, league: League, day: Column, *names: str) -> list[Column]:
    """Each column as teams' codes. A team that is not declared keeps one spelling throughout the file."""
    written = reversed(table.spellings(*names))
    first_spellings = {team_key(cells.tidy(text)): cells.as_written(text) for text in written}
    # A declared name may have the typography that tidying takes out.
    declared = {cells.tidy(name): name for team in league.teams.values() for name in team.spellings}

    def team(text: str, season: int) -> str:
        return league.team_code(
            declared.get(text, text) if league.teams else first_spellings[team_key(text)], season
        )

    season = table.combine("date", league.season_of, day).compact()
    return [table.combine(name, team, table.read(name), season) for name in names]


def checked_game_id(league: League, day: date, team: str, other_team: str, number: int = 1) -> str:
    if team == other_team:
        raise InputError(f"{team} is the home team too")
    return league.game_id(day, team, other_team, number)


def read_game_ids(
    table: Table, league: League, name: str, day: Column, teams: list[Column], author: Column | None = None
) -> Column:
    """Where teams can meet twice in a day, each `author`'s rows are that day's games in order."""
    game_id = partial(checked_game_id, league)
    first_games = table.combine(name, game_id, day, *teams)
    if not league.games.doubleheaders:
        return first_games
    rows = np.flatnonzero(table.kept)
    meetings = zip(first_games.at(rows), (author or first_games).at(rows), strict=True)
    seen: Counter[tuple[str, str]] = Counter()
    numbers = {}
    for row, meeting in zip(rows.tolist(), meetings, strict=True):
        seen[meeting] += 1
        numbers[row] = seen[meeting]
    return table.combine(name, game_id, day, *teams, column_of(numbers, len(table.kept)))


def read_game(table: Table, league: League, author: Column | None = None) -> dict[str, Column]:
    """The fields that say which game a row tells of."""
    day = table.read_dates("date", first_year(league))
    home, away = read_teams(table, league, day, *TEAM_COLUMNS)
    game_id = read_game_ids(table, league, "away_team", day, [home, away], author)
    return {"game_id": game_id, "game_date": day, "home_team": home, "away_team": away}


def read_stages(table: Table, league: League, game_id: Column, day: Column, *teams: Column) -> Column:
    """From `stage`, or `playoff`, or else the league's rules. None where a game may be a playoff game."""
    if table.distinct(table.peek("stage")).keys() - {None}:
        has_playoffs = any(entry.get("playoff_teams") for entry in league.declared_rules)
        stage = table.read("stage", stages.read_stage, required=has_playoffs)
        return stage.map(lambda stage: stage or "regular")
    if table.has("playoff"):
        is_playoff = table.read("playoff", cells.flag, required=False)
        return table.combine("playoff", partial(stages.flagged_stage, league), day, is_playoff)
    rows = np.flatnonzero(table.kept)
    pairs = zip(teams[0].at(rows), teams[1].at(rows), strict=True)
    sure = stages.inferred_stages(league, map(stages.Meeting, day.at(rows), game_id.at(rows), pairs))
    stage = game_id.map(sure.get)
    doubtful = {game for game in game_id.at(rows) if game not in sure}
    # Without busy months there is no telling a season in progress from one that has reached its playoffs.
    if doubtful and not league.calendar.busy_months:
        table.notes.append(
            f"The file has no column stage, so {len(doubtful):,} games that may be playoff games count as "
            f"regular, such as {min(doubtful)}. If any is, add the column and import it again."
        )
        return stage.map(lambda stage: stage or "regular")
    return stage


def _read_neutral(table: Table, league: League, day: Column, stage: Column) -> Column:
    def is_neutral(is_marked: bool | None, day: date, stage: Stage) -> bool:
        return is_marked or league.is_neutral_by_rule(day, stage)

    return table.combine("neutral", is_neutral, table.read("neutral", cells.flag, required=False), day, stage)


def read_games(table: Table, league: League) -> Frames:
    game = read_game(table, league)
    scores = {name: table.read(name, cells.count, required=False) for name in SCORE_COLUMNS}
    status = table.combine("away_score", _status, *scores.values())
    if league.name not in shipped():
        _refuse_second_meetings(table, game["game_id"], game["home_team"], *scores.values())
    stage = table.combine("stage", _known_stage, read_stages(table, league, *game.values()))
    return table.frame(
        Game,
        **game,
        **scores,
        season=table.combine("date", league.season_of, game["game_date"]),
        stage=stage,
        status=status,
        is_neutral=_read_neutral(table, league, game["game_date"], stage),
    )


def _status(home_score: int | None, away_score: int | None) -> Status:
    if (home_score is None) != (away_score is None):
        raise InputError("give both scores, or neither for a game to come")
    return "scheduled" if home_score is None else "final"


def _known_stage(stage: Stage | None) -> Stage:
    if stage is None:
        raise InputError("this may be a playoff game; add the column, with regular or playoff in each row")
    return stage


def _refuse_second_meetings(table: Table, game_id: Column, home: Column, *scores: Column) -> None:
    """A fixture may be followed by its result. Any other difference may be a second game."""
    rows = np.flatnonzero(table.kept)
    earlier: dict[str, tuple[int, list[object]]] = {}
    for row, game, *told in zip(rows.tolist(), *(c.at(rows) for c in (game_id, home, *scores)), strict=True):
        first_row, first_told = earlier.setdefault(game, (row, told))
        if told != first_told == [told[0], None, None]:
            table.kept[first_row], earlier[game] = False, (row, told)
        elif told != first_told:
            table.reject(
                row,
                "date",
                f"row {table.row_numbers[first_row]} has these teams on this day too; if they met twice, "
                "set `doubleheaders = true` under [games] in the league's declaration",
            )


GAMES = FileFormat(
    Layout("games", (*GAME_COLUMNS, *SCORE_COLUMNS), ("league", "stage", "playoff", "neutral")),
    read_games,
    has_two_scores,
    TEAM_COLUMNS,
)
