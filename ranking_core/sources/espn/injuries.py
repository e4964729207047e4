"""The injury report. It is always today's, so it is stored under the day on which it was fetched."""

import re
from collections.abc import Iterator

from ranking_core.leagues.records import Absence, AbsenceStatus, Reject
from ranking_core.sources.espn.site import SITE, TEAM_BY_ID
from ranking_core.sources.feed import Feed, Need, Page
from ranking_core.sources.replies import json_reply

STATUSES: dict[str, AbsenceStatus] = {
    "out": "out",
    "out for season": "out",
    "suspension": "out",
    "suspended": "out",
    "doubtful": "doubtful",
    "questionable": "questionable",
    "day-to-day": "day_to_day",
    "probable": "day_to_day",
}


def plan(need: Need) -> list[Page]:
    return [Page(f"{SITE}/injuries", need.today)]


def parse(body: bytes, page: Page) -> Iterator[Absence | Reject]:
    for listing in json_reply(body)["injuries"]:
        team = TEAM_BY_ID[listing["id"]]
        for injury in listing["injuries"]:
            name = injury["athlete"]["displayName"]
            if not (status := STATUSES.get(injury["status"].lower())):
                yield Reject(f"unknown injury status {injury['status']!r}", f"{page.through} {team} {name}")
                continue
            # The player's id is only in the links to his pages.
            number = re.search(
                r"/id/(\d+)", " ".join(link["href"] for link in injury["athlete"].get("links", []))
            )
            yield Absence(page.through, team, name, status, f"espn:{number[1]}" if number else None)


FEED = Feed("injuries", plan, parse)
