"""How well a file's teams, dates and scores fit a league that declares its teams."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranking_core.leagues import League
from ranking_core.leagues.teams import LAST_SEASON, Team, team_key
from ranking_core.sources.files import stages
from ranking_core.sources.files.file_format import FileFormat, first_year
from ranking_core.sources.files.games import SCORE_COLUMNS
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column
from ranking_core.sources.files.tabular.table import Table

Mask = NDArray[np.bool_]
Bearers = list[tuple[Team, int]]
"""The teams that a spelling can stand for, each with the last season in which it can."""


class Fit(NamedTuple):
    """Each share is of the kept rows."""

    league: League
    rows: Mask
    """Those that could be the league's in every respect."""
    share: float
    """Of such rows."""
    known_share: float
    """Of the teams' cells that hold a team of the league, in whichever season."""
    unknown_teams: list[str]
    busy_share: float
    """Of the rows in the league's busy months."""
    points_off: float
    """From the file's mean total of points to the middle of the league's range. Zero if it has none."""

    @property
    def score(self) -> float:
        return self.share + self.known_share


def fit_of(table: Table, form: FileFormat, league: League) -> Fit:
    day = table.peek(form.date_column, table.date_reader(first_year(league)))
    season = day.map(lambda day: day and league.season_of(day)).compact()
    rows, known = table.kept & day.where(bool), []
    unknown: dict[str, None] = {}
    bearers = bearers_in(league, form.issuer)
    for name in form.team_columns:
        teams = table.peek(name, _id_key if form.issuer else team_key).map(bearers.get)
        rows &= _play_in(teams, season)
        known.append(teams.where(bool)[table.kept])
        texts = np.unique(teams.codes[table.kept & ~teams.where(bool)]).tolist()
        unknown |= dict.fromkeys(table.texts(name).values[code] for code in texts)
    if len(form.team_columns) == 2:  # Only games keep to the calendar: prices and injuries run all year.
        rows &= _keep_to_calendar(table, league, day) & _within_limits(table, league)
    is_busy = day.where(lambda day: bool(day) and league.calendar.must_play_in(day))
    return Fit(
        league,
        rows,
        _share(rows[table.kept]),
        _share(np.concatenate(known)),
        list(filter(None, unknown)),
        _share(is_busy[table.kept]),
        _points_off(table, league),
    )


def bearers_in(league: League, issuer: str | None = None) -> dict[str, Bearers]:
    """By id, or by `team_key`. Files give today's names to the past, but no former name to today."""
    if issuer:
        return {key: [(league.teams[code], LAST_SEASON)] for key, code in league.team_ids(issuer).items()}
    bearers = defaultdict(list)
    for team in league.teams.values():
        for season in (LAST_SEASON, *(era.to for era in team.formerly)):
            for spelling in team.as_in(season).spellings:
                bearers[team_key(cells.tidy(spelling))].append((team, season))
    return dict(bearers)


def _id_key(text: str) -> str:
    return str(cells.identifier(text))


def _play_in(teams: Column, season: Column) -> Mask:
    def plays(bearers: Bearers, season: int | None) -> bool:
        return season is not None and any(team.plays_in(season) and season <= last for team, last in bearers)

    by_season = np.zeros((len(teams.values), len(season.values)), dtype=bool)
    for code, bearers in enumerate(teams.values):
        if bearers:
            by_season[code] = [plays(bearers, value) for value in season.values]
    playing: Mask = by_season[teams.codes, season.codes]
    return playing


def _keep_to_calendar(table: Table, league: League, day: Column) -> Mask:
    keeps = day.where(lambda day: bool(day) and league.calendar.may_play_in(day))
    stage = table.peek("stage", stages.read_stage).compact()
    if any(stage.values):
        usual = [stages.usual_stages(league, value) if value else () for value in day.values]
        by_stage = np.array([[not given or given in then for given in stage.values] for then in usual])
        keeps &= by_stage[day.codes, stage.codes]
    return keeps


def _within_limits(table: Table, league: League) -> Mask:
    lowest, highest = league.games.scores
    home, away = (_numbers(table, name) for name in SCORE_COLUMNS)
    is_outside: Mask = (np.fmin(home, away) < lowest) | (np.fmax(home, away) > highest)
    return ~is_outside


def _points_off(table: Table, league: League) -> float:
    home, away = (_numbers(table, name) for name in SCORE_COLUMNS)
    totals = _numbers(table, "total") if table.has("total") else home + away
    known = totals[table.kept & ~np.isnan(totals)]
    return abs(float(known.mean()) - sum(league.games.totals) / 2) if len(known) else 0


def _numbers(table: Table, name: str) -> NDArray[Any]:
    column = table.peek(name, cells.number)
    numbers: NDArray[Any] = np.array(column.values, dtype=float)[column.codes]
    return numbers


def _share(mask: Mask) -> float:
    return float(mask.mean()) if len(mask) else 0
