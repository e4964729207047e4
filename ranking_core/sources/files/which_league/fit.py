"""How well a file's teams, dates and scores fit a league that declares its teams."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranking_core.leagues import League
from ranking_core.leagues.teams import team_key
from ranking_core.sources.files.file_format import FileFormat, first_year, rows_before
from ranking_core.sources.files.games import seasons, stages
from ranking_core.sources.files.games.results import SCORE_COLUMNS
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import Bearers, bearers_in, loose_key, other_names_in

Mask = NDArray[np.bool_]


class Fit(NamedTuple):
    """Each share is of the kept rows, without those from before the league's first season."""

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


def fit_of(table: Table, form: FileFormat, league: League, *, has_places: bool = True) -> Fit:
    """`has_places` lets a team go by its city alone."""
    bearers, others = bearers_in(league), other_names_in(league, has_places=has_places)
    columns = [
        table.peek(name, lambda text: bearers.get(team_key(text)) or others.get(loose_key(text)))
        for name in form.team_columns
    ]
    is_known = [teams.where(bool) for teams in columns]
    is_possible = (table.kept & np.all(is_known, axis=0)).any()
    counted = table.kept & ~rows_before(table, league, form.date_column) if is_possible else table.kept
    counted = counted if counted.any() else table.kept
    known_share = _share(np.concatenate([mask[counted] for mask in is_known]))
    unknown = [
        table.texts(name).values[code]
        for name, teams, mask in zip(form.team_columns, columns, is_known, strict=True)
        for code in np.unique(teams.codes[counted & ~mask]).tolist()
    ]
    unknown = list(filter(None, dict.fromkeys(unknown)))
    if not is_possible:
        return Fit(league, np.zeros_like(counted), 0, known_share, unknown, 0, 0)
    day = table.peek(form.date_column, table.date_reader(form.date_column, first_year(league), league.zone))
    season = day.map(lambda day: day and league.season_of(day)).compact()
    rows = counted & day.where(bool) & np.all([_play_in(teams, season) for teams in columns], axis=0)
    if len(form.team_columns) == 2:  # Only games keep to the calendar: prices and injuries run all year.
        rows &= _keep_to_calendar(table, league, day) & _within_limits(table, league)
    is_busy = day.where(lambda day: bool(day) and league.calendar.must_play_in(day))
    return Fit(
        league,
        rows,
        _share(rows[counted]),
        known_share,
        unknown,
        _share(is_busy[counted]),
        _points_off(table, league),
    )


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
        usual = [seasons.usual_stages(league, value) if value else () for value in day.values]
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
    return table.peek(name, cells.number).numbers()


def _share(mask: Mask) -> float:
    return float(mask.mean()) if len(mask) else 0
