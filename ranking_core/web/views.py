"""The views. Each gathers what its template, of the same name, shows."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ranking_core.errors import InputError
from ranking_core.leagues import nba
from ranking_core.web import charts
from ranking_core.web.selection import Selection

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
    is_nba = selection.league.sport == "basketball"
    name = selection.choice.team or next(iter(ranking))
    name = nba.team_code(name) if is_nba else name
    selection = selection.choosing(team=name)
    nba_only = ("team_schedule", "team_absences", "team_seeds") if is_nba else ()
    found = _reports(selection, "team_history", "team_results", *nba_only)
    if not (name in ranking or found["team_history"].rows or found["team_results"].rows):
        raise NotFoundError(f"{selection.league.title} had no team {name!r} on {selection.day}.")
    scale = charts.Scale.of(list(ranking.values()))
    return found | {
        "selection": selection,
        "teams": {*ranking, name},
        "standing": ranking.get(name),
        "scale": scale,
        "chart": charts.rating_history(found["team_history"].rows, scale, skips_breaks=is_nba),
    }


def games(selection: Selection) -> Context:
    if not selection.first_as_of:
        return _unrated(selection)
    return _reports(selection, "recent_games", *["coming_games"] * (selection.league.sport == "basketball"))


def accuracy(selection: Selection) -> Context:
    if not selection.first_as_of:
        return _unrated(selection)
    league, last_result = selection.league, selection.report("last_result").rows[0]["game_date"]
    first, last = (league.season_of(day) for day in (selection.first_as_of, last_result or selection.day))
    selection = selection.choosing(season=selection.choice.season or last)
    blocks = {}
    for prefix in ("live_", "") if league.sport == "basketball" else ("",):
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
    return _reports(selection, "feeds", "publications", "rejects", "disagreements")


VIEWS = (
    View("rankings", "", ("league", "method", "date"), rankings),
    View("methods", "methods", ("league", "method", "date"), methods),
    View("team", "team", ("league", "team", "method", "date"), team),
    View("games", "games", ("league", "method", "date"), games),
    View("accuracy", "accuracy", ("league", "method", "season"), accuracy),
    View("health", "health", (), health),
)
