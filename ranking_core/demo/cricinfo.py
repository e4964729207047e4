"""What Cricinfo and ESPN's cricket API would answer about the simulated cricket on the morning of `today`."""

import zlib
from datetime import date, datetime
from html import escape
from typing import Any

from ranking_core.demo.cricket_year import CRICINFO_CLASSES, LEAGUES, margin_text, serial_number, winner_text
from ranking_core.demo.world import World
from ranking_core.leagues.cricket.nations import CUT_LENGTH
from ranking_core.leagues.records import Match

FORMATS = {"test": "Test", "odi": "ODI", "t20i": "T20I"}
_LEAGUE_OF_CLASS = {number: league for league, number in CRICINFO_CLASSES.items()}
_HEADINGS = ("Team 1", "Team 2", "Winner", "Margin", "Ground", "Match Date", "Scorecard")
_SHORT_NAMES = {
    "United Arab Emirates": "U.A.E.",
    "United States of America": "U.S.A.",
    "Papua New Guinea": "P.N.G.",
    "United Arab Emirates Women": "UAE Women",
    "United States of America Women": "USA Women",
}
_NO_RECORDS = '<tr class="note"><td>No records found</td></tr>'


def match_results(world: World, today: date, cricinfo_class: str, year: str) -> str:
    matches = world.cricket_year(_LEAGUE_OF_CLASS[int(cricinfo_class)], int(year))
    rows = "\n".join(
        '<tr class="data1">' + "".join(f"<td>{cell}</td>" for cell in _cells(match, today)) + "</tr>"
        for match in matches
        if match.game_date < today
    )
    headings = "".join(f"<th>{heading}</th>" for heading in _HEADINGS)
    table = f'<thead><tr class="head">{headings}</tr></thead>\n<tbody>\n{rows}\n</tbody>'
    return f"""<!doctype html>
<html><head><title>Simulated match results</title></head><body>
<table class="engineTable">
<caption>Match results</caption>
{table if rows else _NO_RECORDS}
</table>
</body></html>"""


def scorepanel(world: World, dates: str) -> dict[str, Any]:
    """Who plays where on a day (YYYYMMDD). It leaves out the scores."""
    day = datetime.fromisoformat(dates).date()
    leagues = [
        [_event(match) for match in world.cricket_year(league, day.year) if match.game_date == day]
        for league in LEAGUES
    ]
    return {"scores": [{"events": events} for events in leagues if events]}


def _event(match: Match) -> dict[str, Any]:
    names = (_team_name(match, team) for team in (match.first_team, match.second_team))
    competition = {
        "class": {"internationalClassId": str(CRICINFO_CLASSES[match.league])},
        "venue": {
            "id": _id_of(match.ground or ""),
            "fullName": match.ground,
            "address": {"country": match.host},
        },
        "competitors": [{"team": {"id": _id_of(name), "displayName": name}} for name in names],
    }
    return {"id": match.game_id, "date": f"{match.game_date}T10:00Z", "competitions": [competition]}


def _cells(match: Match, today: date) -> list[str]:
    """A match without a margin has no cell for one."""
    league, is_live = LEAGUES[match.league], match.end_date >= today
    winner = _team_link(match, match.winner) if match.winner else winner_text(match)
    outcome = ["-", "-"] if is_live else [winner, *filter(None, [escape(margin_text(match))])]
    prefix = "W" if league.gender == "women" else ""
    label = f"{prefix}{FORMATS[league.format or '']} # {serial_number(match)}{' - Live' * is_live}"
    return [
        *(_team_link(match, team) for team in (match.first_team, match.second_team)),
        *outcome,
        _link(f"content/ground/{_id_of(match.ground or '')}", match.ground or ""),
        _dates(match),
        _link(f"engine/match/{match.game_id}", label),
    ]


def _team_name(match: Match, nation: str) -> str:
    return f"{nation} Women" if LEAGUES[match.league].gender == "women" else nation


def _team_link(match: Match, nation: str) -> str:
    name = _team_name(match, nation)
    return _link(f"content/team/{_id_of(name)}", _SHORT_NAMES.get(name, name[:CUT_LENGTH]))


def _link(path: str, text: str) -> str:
    return f'<a class="data-link" href="/ci/{path}.html">{escape(text)}</a>'


def _id_of(name: str) -> str:
    return str(zlib.crc32(name.encode()))


def _dates(match: Match) -> str:
    start, end = match.game_date, match.end_date
    if start.year != end.year:
        return f"{start:%b} {start.day}, {start.year} - {end:%b} {end.day}, {end.year}"
    if start.month != end.month:
        return f"{start:%b} {start.day}-{end:%b} {end.day}, {end.year}"
    days = f"{start.day}-{end.day}" if start != end else start.day
    return f"{start:%b} {days}, {start.year}"
