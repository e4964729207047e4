"""What sportsdataverse's team and player box scores share: a game and a team, under ESPN's ids."""

from datetime import date
from functools import partial

from ranking_core.leagues import League
from ranking_core.leagues.records import Stage
from ranking_core.sources.basketball.espn.events import stage_of
from ranking_core.sources.files.box_scores.sides import is_at_home, matchup_of, team_by_id
from ranking_core.sources.files.file_format import read_days
from ranking_core.sources.files.games.identity import checked_game_id
from ranking_core.sources.files.games.seasons import flagged_stage
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column
from ranking_core.sources.files.tabular.table import Table

ISSUER = "espn"
ID_COLUMNS = ("team_id", "opponent_team_id")
# ESPN numbers each league's teams from 1, so only their names tell the league.
NAME_COLUMNS = ("team_display_name", "opponent_team_display_name")


def read_sides(table: Table, league: League) -> tuple[Column, Column, Column, Column, Column]:
    """Each row's game, stage, date, matchup and team. Games that do not count are left out."""
    season_type = table.read("season_type", lambda text: stage_of(cells.count(text), None))
    table.leave_out(season_type, lambda stage: stage is None)
    _leave_out_exhibitions(table, league)
    day = read_days(table, league)
    team, opponent = (table.read(name, team_by_id(league, ISSUER)) for name in ID_COLUMNS)
    game_id = table.combine("opponent_team_id", partial(checked_game_id, league), day, team, opponent)
    stage = table.combine("season_type", partial(_stage_on, league), day, season_type)
    return (
        game_id,
        stage,
        day,
        table.combine("home", matchup_of, team, opponent, table.read("home", is_at_home)),
        team,
    )


def _stage_on(league: League, day: date, stage: Stage) -> Stage:
    return flagged_stage(league, day, is_playoff=False) if stage == "regular" else stage


def _leave_out_exhibitions(table: Table, league: League) -> None:
    """An All-Star game comes as a regular game, between two teams that are no franchises."""
    known = {None, *map(int, league.team_ids(ISSUER))}
    is_franchise = [table.peek(name, cells.identifier).where(known.__contains__) for name in ID_COLUMNS]
    table.kept &= is_franchise[0] | is_franchise[1]
