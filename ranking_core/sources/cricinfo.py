"""Cricinfo's results by year, and the country of each match's ground from ESPN's cricket API.

The results page is known from descriptions alone, so columns are found by header and any other shape fails.
"""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from bs4 import BeautifulSoup, Tag

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import cricket
from ranking_core.leagues.records import Host, Match, Reject
from ranking_core.sources.cricket_cities import host_of_city
from ranking_core.sources.cricket_results import lacks_margins, read_margin, read_result
from ranking_core.sources.feed import Feed, Need, Page, Source
from ranking_core.sources.markup import read_rows, text_of, whole_page
from ranking_core.sources.months import month_number
from ranking_core.sources.replies import json_reply

RESULTS = "https://stats.cricinfo.com/ci/engine/records/team/match_results.html"
EVENTS = "https://core.espnuk.org/v2/sports/cricket/events"
CLASSES = {"test-men": 1, "odi-men": 2, "t20i-men": 3, "test-women": 8, "odi-women": 9, "t20i-women": 10}
COLUMNS = ("team 1", "team 2", "winner", "margin", "ground", "match date", "scorecard")
NO_RECORDS = "No records available"
# A Test begun in December stays on that year's page.
OVERHANG = timedelta(days=7)
LIVE = re.compile(r"# ?\d+\W+live\b", re.IGNORECASE)
DATES = re.compile(r"([A-Za-z]+) (\d+)(?:, (\d{4}))?(?: ?[-–] ?(?:([A-Za-z]+) )?(\d+))?, (\d{4})")


def results_page(league: str, year: int) -> Page:
    url = f"{RESULTS}?class={CLASSES[league]};id={year};type=year"
    return Page(url, date(year, 12, 31) + OVERHANG, {"league": league, "year": str(year)})


def plan_matches(need: Need) -> Iterator[Page]:
    """Whole years, newest first."""
    for year in range(min(need.last, need.today).year, need.first.year - 1, -1):
        for league in need.leagues:
            if year >= cricket.FIRST_SEASONS[league.name]:
                yield results_page(league.name, year)


def parse_matches(body: bytes, page: Page) -> list[Match | Reject]:
    headers, rows = _results_table(whole_page(body))
    finished = [row for row in rows if not LIVE.search(text_of(row))]
    matches, rejects = read_rows(finished, lambda row: _match(_cells(row, headers), page.context["league"]))
    if lacks_margins(match.result for match in matches):
        raise SourceError("no win on the page has a margin")
    year = int(page.context["year"])
    if stray := [match for match in matches if year not in (match.game_date.year, match.end_date.year)]:
        raise SourceError(f"the page for {year} lists a match of {stray[0].game_date}")
    return [*matches, *rejects]


def read_dates(text: str) -> tuple[date, date]:
    """The first and last day of `Mar 29-30, 1946`, `Mar 31-Apr 4, 1877` or `Dec 30, 1882 - Jan 2, 1883`."""
    if not (found := DATES.fullmatch(text)):
        raise InputError(f"{text!r} is not a match's dates")
    month, day, year, last_month, last_day, last_year = found.groups()
    try:
        return (
            date(int(year or last_year), month_number(month), int(day)),
            date(int(last_year), month_number(last_month or month), int(last_day or day)),
        )
    except (ValueError, OverflowError) as error:
        raise InputError(f"{text!r} is not a match's dates: {error}") from None


def _results_table(soup: BeautifulSoup) -> tuple[list[str], list[Tag]]:
    for table in soup.select("table.engineTable"):
        headers = [text_of(cell).lower() for cell in table.select("th")]
        rows = table.select("tr.data1, tr.data2") if headers else table.select("tr.data1")
        if len(rows) == 1 and NO_RECORDS in text_of(rows[0]):
            return headers, []
        if rows and set(COLUMNS) <= set(headers):
            return headers, list(rows)
    title = text_of(soup.title or soup)[:80]
    raise SourceError(f"the page ({title!r}) has no table of results with the columns {', '.join(COLUMNS)}")


def _cells(row: Tag, headers: list[str]) -> dict[str, Tag]:
    cells = row.select("td")
    names = headers if len(cells) == len(headers) else [name for name in headers if name != "margin"]
    if len(cells) != len(names):
        raise SourceError(f"a row has {len(cells)} cells under {len(headers)} headers: {text_of(row)!r}")
    return dict(zip(names, cells, strict=True))


def _match(cells: dict[str, Tag], league: str) -> Match:
    text = {name: text_of(cell) for name, cell in cells.items()}
    if text["winner"] in ("", "-"):
        raise InputError("the match has no result, and is not marked as live")
    if league.split("-")[0] not in text["scorecard"].lower():
        raise InputError(f"{text['scorecard']!r} is not a match of {league}")
    if not (link := re.search(r"/match/(\d+)\.html", str(cells["scorecard"]))):
        raise InputError("the scorecard has no link with the match's id")
    first, second = cricket.nation(text["team 1"]), cricket.nation(text["team 2"])
    result = read_result(text["winner"], read_margin(text.get("margin", "")), first, second)
    start, end = read_dates(text["match date"])
    return Match(link[1], league, start, end, first, second, *result, ground=text["ground"] or None)


def plan_hosts(need: Need) -> list[Page]:
    """One match per ground: its answer settles most of the others there before the next round."""
    by_ground = {match.ground or match.game_id: match for match in reversed(need.games)}
    return [
        Page(f"{EVENTS}/{match.game_id}", match.game_date, {"game_id": match.game_id}, may_be_missing=True)
        for match in sorted(by_ground.values(), key=lambda match: match.game_date, reverse=True)
    ]


def parse_host(body: bytes, page: Page) -> list[Host | Reject]:
    event = json_reply(body)
    venues = [*(competition.get("venue") for competition in event["competitions"]), *event.get("venues", ())]
    for address in (venue.get("address") or {} for venue in venues if venue):
        if country := address.get("country"):
            # A city tells Scotland and Northern Ireland from the rest of the United Kingdom.
            by_city = host_of_city(address.get("city", ""), ()) if country == "United Kingdom" else None
            try:
                return [Host(page.context["game_id"], by_city or cricket.host(country))]
            except InputError as error:
                return [Reject(str(error), f"the host of match {page.context['game_id']}")]
    return []


# The results' host asks for 15 seconds between calls in its robots.txt, which the client obeys.
SOURCE = Source(
    feeds=(Feed("matches", plan_matches, parse_matches), Feed("hosts", plan_hosts, parse_host)),
    probe=lambda today: ("matches", results_page("test-men", today.year - 1)),
    max_reply_bytes=8 * 2**20,
)
