"""The injury report. It is always today's, so it is stored under the day on which it was fetched."""

import re
from datetime import date
from typing import Any

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import Absence, AbsenceStatus, Reject
from ranking_core.sources.basketball.espn.site import check_league, marks_in, site_address, team_of
from ranking_core.sources.entries import read_entries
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


def plan(window: ScrapeWindow) -> list[Page]:
    return [Page(f"{site_address(window.league)}/injuries", window.today)]


def parse(body: bytes, page: Page, league: League) -> list[Absence | Reject]:
    reply = json_reply(body)
    check_league(marks_in(body), league)
    teams, odd_teams = read_entries(reply["injuries"], lambda team: _injuries_of_team(team, league))
    injuries = [injury for listed in teams for injury in listed]
    absences, odd_injuries = read_entries(injuries, lambda injury: _absence(page.through, *injury))
    return [*absences, *odd_teams, *odd_injuries]


def _injuries_of_team(listing: dict[str, Any], league: League) -> list[tuple[str, dict[str, Any]]]:
    team = team_of(listing["id"], league)
    return [(team, injury) for injury in listing["injuries"]]


def _absence(day: date, team: str, injury: dict[str, Any]) -> Absence:
    name = " ".join(injury["athlete"]["displayName"].split())
    if not (status := STATUSES.get(injury["status"].lower())):
        raise InputError(f"{name!r} has the unknown injury status {injury['status']!r}")
    # The player's id is only in the links to that player's pages.
    number = re.search(r"/id/(\d+)", " ".join(link["href"] for link in injury["athlete"].get("links", [])))
    return Absence(day, team, name, status, f"espn:{number[1]}" if number else None)


FEED = Feed("injuries", plan, parse)
