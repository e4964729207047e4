"""What Cricinfo would answer about the simulated cricket on the morning of `today`."""

from datetime import date
from html import escape
from typing import Any

from ranking_core.demo.cricket_year import CIRCUITS, margin_text, serial_number, winner_text
from ranking_core.demo.world import World
from ranking_core.leagues import LEAGUES
from ranking_core.leagues.records import Match

FORMATS = {"test": "Test", "odi": "ODI", "t20i": "T20I"}
_LEAGUES = {circuit.cricinfo_class: league for league, circuit in CIRCUITS.items()}
_HEADINGS = ("Team 1", "Team 2", "Winner", "Margin", "Ground", "Match Date", "Scorecard")
_SHORT_NAMES = {
    "United Arab Emirates": "U.A.E.",
    "United States of America": "U.S.A.",
    "Papua New Guinea": "P.N.G.",
}


def match_results(world: World, today: date, cricinfo_class: str, year: str) -> str:
    matches = world.cricket_year(_LEAGUES[int(cricinfo_class)], int(year))
    rows = [_cells(match, today) for match in matches if match.game_date < today]
    body = "\n".join(
        '<tr class="data1">' + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>"
        for row in rows or [["<b>No records available to match this query</b>"]]
    )
    headings = "".join(f"<th>{heading}</th>" for heading in _HEADINGS)
    return f"""<!doctype html>
<html><head><title>Simulated match results</title></head><body>
<table class="engineTable">
<caption>Match results</caption>
<thead><tr class="head">{headings}</tr></thead>
<tbody>
{body}
</tbody>
</table>
</body></html>"""


def event(world: World, today: date, match_id: str) -> dict[str, Any]:
    year, cricinfo_class, number = int(match_id[:4]), int(match_id[4:6]), int(match_id[6:])
    match = world.cricket_year(_LEAGUES[cricinfo_class], year)[number]
    if match.game_date > today:
        raise LookupError(match_id)
    dates = {"id": match_id, "date": f"{match.game_date}T10:00Z", "endDate": f"{match.end_date}T23:59Z"}
    venue = {"fullName": match.ground, "address": {"country": match.host}}
    return {**dates, "competitions": [{**dates, "neutralSite": True, "venue": venue}]}


def _cells(match: Match, today: date) -> list[str]:
    league, is_live = LEAGUES[match.league], match.end_date >= today
    outcome = ("-", "-") if is_live else (winner_text(match), margin_text(match) or "-")
    texts = (match.first_team, match.second_team, *outcome, match.ground or "", _dates(match))
    prefix = "W" if league.gender == "women" else ""
    label = f"{prefix}{FORMATS[league.format or '']} # {serial_number(match)}{' - Live' * is_live}"
    link = f'<a class="data-link" href="/ci/engine/match/{match.game_id}.html">{label}</a>'
    return [*(escape(_SHORT_NAMES.get(text, text)) for text in texts), link]


def _dates(match: Match) -> str:
    start, end = match.game_date, match.end_date
    if start.year != end.year:
        return f"{start:%b} {start.day}, {start.year} - {end:%b} {end.day}, {end.year}"
    if start.month != end.month:
        return f"{start:%b} {start.day}-{end:%b} {end.day}, {end.year}"
    days = f"{start.day}-{end.day}" if start != end else start.day
    return f"{start:%b} {days}, {start.year}"
