"""A game's team totals and player lines."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

from ranking_core.errors import SourceError
from ranking_core.leagues import nba
from ranking_core.leagues.records import BOX_STATS, BoxScore, PlayerBoxScore, Reject
from ranking_core.sources.basketball.basketball_reference.site import SITE, cells_of
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Page, ScrapeWindow
from ranking_core.sources.http.markup import text_of

TABLE_ID = re.compile(r"^box-([A-Z]{3})-game-basic$")
# In the order of BOX_STATS, after the minutes.
COUNTS = ("pts", "fg", "fga", "fg3", "fg3a", "ft", "fta", "orb", "drb", "ast", "stl", "blk", "tov", "pf")
# The site's code for a franchise, by the first season in which it applies.
SITE_CODES = {
    "BKN": {0: "NJN", 2013: "BRK"},
    "CHA": {0: "CHH", 2005: "CHA", 2015: "CHO"},
    "MEM": {0: "VAN", 2002: "MEM"},
    "NOP": {0: "NOH", 2006: "NOK", 2008: "NOH", 2014: "NOP"},
    "OKC": {0: "SEA", 2009: "OKC"},
    "PHX": {0: "PHO"},
    "WAS": {0: "WSB", 1998: "WAS"},
}


def plan(window: ScrapeWindow) -> Iterator[Page]:
    for game in window.games:
        if game.status == "final":
            url = (
                f"{SITE}/boxscores/{game.game_date:%Y%m%d}0{_site_code(game.home_team, game.game_date)}.html"
            )
            # A page appears the morning after its game, and a neutral game may be filed under the other team.
            yield Page(url, game.game_date, {"game_id": game.game_id}, may_be_missing=True)


def parse(body: bytes, page: Page) -> Iterator[BoxScore | PlayerBoxScore | Reject]:
    soup = BeautifulSoup(body, "lxml", from_encoding="utf-8", parse_only=SoupStrainer("table", id=TABLE_ID))
    tables = {nba.team_code(str(table["id"]).split("-")[1]): table for table in soup.find_all("table")}
    totals = {team: cells_of(table.tfoot) for team, table in tables.items() if table.tfoot}
    game_id = page.context["game_id"]
    if len(totals) != 2 or not all(cells.get("pts") for cells in totals.values()):
        raise SourceError("the page is cut short, or has no box score for each team")
    if nba.game_id(page.through, *totals) != game_id:
        raise SourceError(f"the page is the box score of {' and '.join(totals)}, not of {game_id}")
    for team, table in tables.items():
        yield BoxScore(game_id, team, **_stats(totals[team]))
        rows = table.select("tbody tr:not(.thead)")
        lines, rejects = read_entries(rows, partial(_player_line, game_id, team), text_of)
        yield from lines
        yield from rejects


def _site_code(team: str, day: date) -> str:
    codes = SITE_CODES.get(team, {0: team})
    return codes[max(first for first in codes if first <= nba.season_of(day))]


def _player_line(game_id: str, team: str, row: Tag) -> PlayerBoxScore | None:
    cells = cells_of(row)
    if "reason" in cells:  # Such as "Did Not Play".
        return None
    outside_id = f"bref:{row.select('[data-append-csv]')[0]['data-append-csv']}"
    plus_minus = _count(cells.get("plus_minus", ""))
    return PlayerBoxScore(game_id, team, outside_id, cells["player"], **_stats(cells), plus_minus=plus_minus)


def _stats(cells: dict[str, str]) -> dict[str, Any]:
    minutes, _, seconds = cells["mp"].partition(":")
    played = int(minutes) + int(seconds or 0) / 60 if minutes else None
    return dict(zip(BOX_STATS, (played, *(_count(cells[name]) for name in COUNTS)), strict=True))


def _count(text: str) -> int | None:
    return int(text) if text else None
