"""A year's results of one league. Columns are found by header, and teams and grounds by their links."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from time import strptime

from bs4 import BeautifulSoup, Tag
from msgspec import field

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import League
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.cricket.internationals import international_leagues
from ranking_core.leagues.records import CricketTeam, Match, Reject
from ranking_core.sources.cricket.outcomes import lacks_margins, read_margin, read_result
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Options, Page, ScrapeWindow
from ranking_core.sources.http.markup import text_of, whole_page

RESULTS = "https://stats.cricinfo.com/ci/engine/records/team/match_results.html"
COLUMNS = ("team 1", "team 2", "winner", "margin", "ground", "match date", "scorecard")
NO_RECORDS = "No records found"
# A Test begun in December stays on that year's page.
OVERHANG = timedelta(days=7)
LIVE = re.compile(r"# ?\d+\W+live\b", re.IGNORECASE)
DATES = re.compile(r"([A-Za-z]+) (\d+)(?:, (\d{4}))?(?: ?[-–] ?(?:([A-Za-z]+) )?(\d+))?, (\d{4})")


class CricinfoOptions(Options, frozen=True, kw_only=True):
    source = "cricinfo"
    class_id: int = field(name="class")
    """Its number for a format and gender."""


def year_page(league: League, year: int) -> Page:
    if not league.has_nations:
        raise InputError(f"{league.name} is a league of clubs, and sources.cricinfo has only the nations.")
    return Page(
        f"{RESULTS}?class={CricinfoOptions.of(league).class_id};id={year};type=year",
        through=date(year, 12, 31) + OVERHANG,
        context={"league": league.name, "year": str(year)},
        lists_games_from=date(year, 1, 1),
        settles_empty=not league.calendar.must_have_games(year),
    )


def plan(window: ScrapeWindow) -> Iterator[Page]:
    """Whole years, newest first."""
    for year in range(min(window.last, window.today).year, window.first.year - 1, -1):
        for league in window.leagues:
            if year >= league.calendar.first_season:
                yield year_page(league, year)


def parse(body: bytes, page: Page, _league: League) -> list[Match | CricketTeam | Reject]:
    """The page says whose it is, since the nations' leagues are scraped together."""
    league, year = international_leagues()[page.context["league"]], int(page.context["year"])
    headers, rows = _results_table(whole_page(body))
    finished = [row for row in rows if not LIVE.search(text_of(row))]
    matches, rejects = read_entries(finished, lambda row: _match(_cells(row, headers), league, year), text_of)
    if lacks_margins(match.result for match in matches):
        raise SourceError("no win on the page has a margin")
    teams = [
        CricketTeam(team_id, name, is_full_name=False)
        for match in matches
        for team_id, name in (
            (match.first_team_id, match.first_team),
            (match.second_team_id, match.second_team),
        )
        if team_id
    ]
    return [*matches, *teams, *rejects]


def read_dates(text: str) -> tuple[date, date]:
    """The first and last day of `Mar 29-30, 1946`, `Mar 31-Apr 4, 1877` or `Dec 30, 1882 - Jan 2, 1883`."""
    if not (found := DATES.fullmatch(text)):
        raise InputError(f"{text!r} is not a match's dates")
    month, day, year, last_month, last_day, last_year = found.groups()
    try:
        return _day(year or last_year, month, day), _day(last_year, last_month or month, last_day or day)
    except ValueError as error:
        raise InputError(f"{text!r} is not a match's dates: {error}") from None


def _day(year: str, month: str, day: str) -> date:
    return date(*strptime(f"{year} {month[:3]} {day}", "%Y %b %d")[:3])


def _results_table(soup: BeautifulSoup) -> tuple[list[str], list[Tag]]:
    """A year without matches has no headers, only a note."""
    for table in soup.select("table.engineTable"):
        headers = [text_of(cell).lower() for cell in table.select("th")]
        rows = list(table.select("tr.data1, tr.data2"))
        if rows and set(COLUMNS) <= set(headers):
            return headers, rows
        if not rows and any(NO_RECORDS in text_of(note) for note in table.select("tr.note")):
            return headers, []
    title = text_of(soup.title or soup)[:80]
    raise SourceError(f"the page ({title!r}) has no table of results with the columns {', '.join(COLUMNS)}")


def _cells(row: Tag, headers: list[str]) -> dict[str, Tag]:
    """A draw or a no result has no cell for the margin."""
    cells = row.select("td")
    names = headers if len(cells) == len(headers) else [name for name in headers if name != "margin"]
    if len(cells) != len(names):
        raise InputError(f"a row has {len(cells)} cells under {len(headers)} headers")
    return dict(zip(names, cells, strict=True))


def _match(cells: dict[str, Tag], league: League, year: int) -> Match:
    text = {name: text_of(cell) for name, cell in cells.items()}
    if text["winner"] in ("", "-"):
        raise InputError("the match has no result, and is not marked as live")
    if str(league.format) not in text["scorecard"].lower():
        raise InputError(f"{text['scorecard']!r} is not a match of {league.name}")
    if not (match_id := _linked_id(cells["scorecard"], "match")):
        raise InputError("the scorecard has no link with the match's id")
    start, end = read_dates(text["match date"])
    if year not in (start.year, end.year):
        raise InputError(f"the page for {year} lists a match of {start}")
    first_id, second_id, winner_id = (_linked_id(cells[name], "team") for name in COLUMNS[:3])
    first, second = _nation(text["team 1"], first_id), _nation(text["team 2"], second_id)
    if first == second:
        raise InputError(f"both teams go by the name of {first}")
    if winner_id and winner_id not in (first_id, second_id):
        raise InputError(f"the winner, {text['winner']!r}, is neither of the teams")
    named = {text["team 1"]: first, text["team 2"]: second}.get(text["winner"], text["winner"])
    winner = (first if winner_id == first_id else second) if winner_id else named
    return Match(
        *(match_id, league.name, start, end, first, second),
        *read_result(winner, read_margin(text.get("margin", "")), first, second),
        ground=text["ground"] or None,
        ground_id=_linked_id(cells["ground"], "ground"),
        first_team_id=first_id,
        second_team_id=second_id,
    )


def _linked_id(cell: Tag, kind: str) -> str | None:
    link = re.search(rf"/{kind}/(\d{{1,12}})\.html", " ".join(str(a["href"]) for a in cell.select("a[href]")))
    return link[1] if link else None


def _nation(spelling: str, team_id: str | None) -> str:
    """A team with an id can do with a doubtful name, since a surer one will replace it."""
    return nations.likeliest_nation(spelling) if team_id else nations.nation(spelling)
