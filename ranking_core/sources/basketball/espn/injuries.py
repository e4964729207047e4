"""The injury report. It is always today's, so it is stored under the day on which it was fetched."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import Absence, AbsenceStatus, Reject
from ranking_core.sources.basketball.absence_reasons import reason_of
from ranking_core.sources.basketball.espn.site import check_league, marks_in, site_address, team_of
from ranking_core.sources.entries import SHAPE_ERRORS, read_entries
from ranking_core.sources.feed import Feed, Page, ScrapeWindow
from ranking_core.sources.http.json_replies import json_reply

STATUSES: dict[str, AbsenceStatus] = {
    "out": "out",
    "out for season": "out",
    "suspension": "out",
    "suspended": "out",
    "doubtful": "doubtful",
    "questionable": "questionable",
    "day-to-day": "day_to_day",
    "probable": "probable",
}
COMMENT_LIFE = timedelta(days=2)
"""An older comment tells of a game that has been played."""
# As in `Nye (knee) is listed as questionable for Thursday's game`, but not `questionable to return`.
SAYS_STATUS = (
    r"(?:^|\b[a-z]+,? |{first_name} ){surname}(?: [JS]r\.?| [IV]+)?(?: \([^)]*\))?"
    r" (?:is|remains|has been|was(?= (?:up|down)graded))(?: now| still| officially| currently)?"
    r"(?: (?:being )?(?:listed|considered|deemed|(?:up|down)graded(?: from \w+)? to)(?: as)?)?"
    r" (doubtful|questionable|probable)\b(?! to return)"
)


def plan(window: ScrapeWindow) -> list[Page]:
    return [Page(f"{site_address(window.league)}/injuries", window.today)]


def parse(body: bytes, page: Page, league: League) -> list[Absence | Reject]:
    reply = json_reply(body)
    check_league(marks_in(body), league)
    teams, odd_teams = read_entries(reply["injuries"], lambda team: _injuries_of_team(team, league))
    injuries = [injury for listed in teams for injury in listed]
    absences, odd_injuries = read_entries(injuries, lambda injury: _absence(league, page.through, *injury))
    return [*absences, *odd_teams, *odd_injuries]


def _injuries_of_team(listing: dict[str, Any], league: League) -> list[tuple[str, dict[str, Any]]]:
    team = team_of(listing["id"], league)
    return [(team, injury) for injury in listing["injuries"]]


def _absence(league: League, day: date, team: str, injury: dict[str, Any]) -> Absence:
    name = " ".join(injury["athlete"]["displayName"].split())
    if not (status := STATUSES.get(injury["status"].lower())):
        raise InputError(f"{name!r} has the unknown injury status {injury['status']!r}")
    # The player's id is only in the links to that player's pages.
    number = re.search(r"/id/(\d+)", " ".join(link["href"] for link in injury["athlete"].get("links", [])))
    if status == "day_to_day":
        status = _status_in_comment(league, day, name, injury) or status
    return Absence(
        day,
        team,
        name,
        status,
        f"espn:{number[1]}" if number else None,
        reason_of(_text_at(injury, "details", "type")) or reason_of(injury["status"]),
        _return_date(injury),
        _text_at(injury, "details", "fantasyStatus", "abbreviation") == "OFS"
        or injury["status"].lower() == "out for season",
    )


def _text_at(entry: Any, *keys: str) -> str:
    """Empty where a detail is missing or odd, which must not cost the listing."""
    for key in keys:
        entry = entry.get(key) if isinstance(entry, dict) else None
    return entry if isinstance(entry, str) else ""


def _return_date(injury: dict[str, Any]) -> date | None:
    with suppress(ValueError):
        return datetime.fromisoformat(_text_at(injury, "details", "returnDate")).date()
    return None


def _status_in_comment(league: League, day: date, name: str, injury: dict[str, Any]) -> AbsenceStatus | None:
    """If a recent comment plainly gives one for this player."""
    try:
        written_on = datetime.fromisoformat(_text_at(injury, "date")).astimezone(league.zone).date()
    except SHAPE_ERRORS:
        return None
    first_name, _, surname = re.sub(r",? ([JS]r\.?|[IV]+)$", "", name).partition(" ")
    pattern = SAYS_STATUS.format(first_name=re.escape(first_name), surname=re.escape(surname or first_name))
    said = set(re.findall(pattern, _text_at(injury, "shortComment")))
    return STATUSES[said.pop()] if len(said) == 1 and day - written_on <= COMMENT_LIFE else None


FEED = Feed("injuries", plan, parse)
