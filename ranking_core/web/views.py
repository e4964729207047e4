"""The views. Each gathers what its template, of the same name, shows."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from ranking_core.errors import InputError
from ranking_core.series_sides import sides_of
from ranking_core.web import charts
from ranking_core.web.selection import Selection
from ranking_core.web.what_if import form as what_if_form

Context = dict[str, Any]


class NotFoundError(InputError):
    """The address names something that is not there."""


class View(NamedTuple):
    name: str
    path: str
    controls: tuple[str, ...]
    gather: Callable[[Selection], Context]


def _reports(selection: Selection, *names: str) -> Context:
    return {name: selection.report(name) for name in names}


def _unrated(selection: Selection) -> Context:
    return {"template": "unrated", **_reports(selection, "feeds", "publications")}


def rankings(selection: Selection) -> Context:
    if not selection.as_of:
        return _unrated(selection)
    ranking = selection.report("ranking")
    trends = {row["team"]: row["ratings"] for row in selection.report("trends").rows}
    scale = charts.Scale.of(ranking.rows)
    column = selection.choice.sort or "rating"
    rows = sorted(ranking.rows, key=lambda row: (row[column] is None, -(row[column] or 0)))
    return {"ranking": ranking, "rows": rows, "scale": scale, "sparklines": charts.sparklines(trends, scale)}


def methods(selection: Selection) -> Context:
    return _reports(selection, "methods") if selection.first_as_of else _unrated(selection)


def team(selection: Selection) -> Context:
    if not selection.as_of:
        return _unrated(selection)
    ranking = {row["team"]: row for row in selection.report("ranking").rows}
    league, season = selection.league, selection.league.season_of(selection.as_of)
    code = selection.choice.team or next(iter(ranking))
    if league.teams and code not in league.teams:
        code = league.team_code(code, season)
    selection = selection.choosing(team=code)
    history, results = selection.report("team_history"), selection.report("team_results")
    if not (code in ranking or history.rows or results.rows):
        raise NotFoundError(f"{league.title} had no team {code!r} on {selection.day}.")
    rules, scale = league.season_format(selection.season).rules, charts.Scale.of(list(ranking.values()))
    # A generic league may play once a month, and then every gap would count as a break.
    has_off_season = not league.has_nations and league.sport != "generic"
    is_basketball = league.sport == "basketball"
    return {
        "selection": selection,
        "teams": [selection.team(other) for other in {*ranking, code}],
        "standing": ranking.get(code),
        "scale": scale,
        "rules": rules,
        "chart": charts.rating_history(history.rows, scale, skips_breaks=has_off_season),
        "team_history": history,
        "team_results": results,
        "team_schedule": league.has_fixtures and selection.report("team_schedule"),
        "team_change": is_basketball and selection.method == "power" and selection.report("team_change"),
        "team_absences": is_basketball and selection.report("team_absences"),
        "team_players": is_basketball and selection.report("team_players"),
        "team_seeds": rules.playoff_teams and selection.report("team_seeds"),
    }


def games(selection: Selection) -> Context:
    if not selection.first_as_of:
        return _unrated(selection)
    to_come = {"basketball": ["coming_games"], "cricket": [], "generic": ["fixtures"]}
    return _reports(selection, "recent_games", *to_come[selection.league.sport])


def slate(selection: Selection) -> Context:
    if not selection.first_as_of:
        return _unrated(selection)
    reports = _reports(selection, "slate", "ledger")
    day = next((game["date"] for game in reports["slate"].rows), selection.day)
    return {"selection": replace(selection, day=day), **reports}


def playoffs(selection: Selection) -> Context:
    if not selection.as_of:
        return _unrated(selection)
    reports = _reports(selection, "series", "bracket", "importance")
    sides = list(sides_of(reports["series"].rows))
    paths = {code: list(rows) for code, rows in groupby(reports["bracket"].rows, itemgetter("team"))}
    return reports | {
        "sides": sides,
        "lengths": sorted({n for side in sides for n in side.by_games}),
        "paths": paths,
    }


def what_if(selection: Selection) -> Context:
    return {"template": "what_if", **what_if_form(selection)} if selection.as_of else _unrated(selection)


def accuracy(selection: Selection) -> Context:
    if not selection.first_as_of:
        return _unrated(selection)
    league, last_result = selection.league, selection.report("last_result").rows[0]["game_date"]
    first, last = (league.season_of(day) for day in (selection.first_as_of, last_result or selection.day))
    selection = selection.choosing(season=selection.choice.season or last)
    blocks = {}
    for prefix in ("live_", "") if league.has_fixtures else ("",):
        scores = selection.report(f"{prefix}scorecard")
        bands = selection.report(f"{prefix}calibration") if scores.rows else None
        blocks[prefix] = (scores, bands, bands and charts.calibration(bands.rows))
    by_season = selection.report("season_scores")
    return {
        "selection": selection,
        "seasons": {*range(first, last + 1), selection.season},
        "blocks": blocks,
        "season_scores": by_season,
        "chart": charts.season_scores(by_season.rows, selection.method),
    }


def health(selection: Selection) -> Context:
    return _reports(selection, "feeds", "publications", "problems", "rejects", "disagreements")


VIEWS = (
    View("rankings", "", ("league", "method", "date"), rankings),
    View("methods", "methods", ("league", "method", "date"), methods),
    View("team", "team", ("league", "team", "method", "date"), team),
    View("games", "games", ("league", "method", "date"), games),
    View("slate", "slate", ("league", "method", "date"), slate),
    View("playoffs", "playoffs", ("league", "date"), playoffs),
    View("what if", "what-if", ("league",), what_if),
    View("accuracy", "accuracy", ("league", "method", "season"), accuracy),
    View("health", "health", (), health),
)
