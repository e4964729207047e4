"""A game's team totals and player lines."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

from ranking_core.errors import SourceError
from ranking_core.leagues import League
from ranking_core.leagues.records import BOX_STATS, BoxScore, PlayerBoxScore, Reject
from ranking_core.sources.basketball.basketball_reference.site import SITE, ReferenceOptions, cells_of
from ranking_core.sources.basketball.lineups import mend_lineups
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Page, ScrapeWindow
from ranking_core.sources.http.markup import text_of

TABLE_ID = re.compile(r"^box-([A-Z]{3})-game-basic$")
# In the order of BOX_STATS, after the minutes.
COUNTS = ("pts", "fg", "fga", "fg3", "fg3a", "ft", "fta", "orb", "drb", "ast", "stl", "blk", "tov", "pf")


def plan(window: ScrapeWindow) -> Iterator[Page]:
    for game in window.games:
        if game.status == "final":
            home = _site_code(game.home_team, game.game_date, window.league)
            url = f"{SITE}/boxscores/{game.game_date:%Y%m%d}0{home}.html"
            # A page appears the morning after its game, and a neutral game may be filed under the other team.
            yield Page(url, game.game_date, {"game_id": game.game_id}, may_be_missing=True)


def parse(body: bytes, page: Page, league: League) -> Iterator[BoxScore | PlayerBoxScore | Reject]:
    soup = BeautifulSoup(body, "lxml", from_encoding="utf-8", parse_only=SoupStrainer("table", id=TABLE_ID))
    season = league.season_of(page.through)
    tables = {
        league.team_code(str(table["id"]).split("-")[1], season): table for table in soup.find_all("table")
    }
    totals = {team: cells_of(table.tfoot) for team, table in tables.items() if table.tfoot}
    game_id = page.context["game_id"]
    if len(totals) != 2 or not all(cells.get("pts") for cells in totals.values()):
        raise SourceError("the page is cut short, or has no box score for each team")
    first, second = totals
    if league.game_id(page.through, first, second) != game_id:
        raise SourceError(f"the page is the box score of {' and '.join(totals)}, not of {game_id}")
    boxes = {team: BoxScore(game_id, team, **_stats(cells)) for team, cells in totals.items()}
    lines, rejects = [], []
    for team, table in tables.items():
        rows = table.select("tbody tr:not(.thead)")
        read, odd = read_entries(rows, partial(_player_line, game_id, team), text_of)
        lines += read
        rejects += odd
    lineups, unplaced = mend_lineups(lines, {team: box.points for team, box in boxes.items()}, league)
    for team, box in boxes.items():
        yield box._replace(minutes=box.minutes or None)
        yield from lineups[team]
    yield from (*rejects, *unplaced)


def _site_code(team: str, day: date, league: League) -> str:
    codes = ReferenceOptions.of(league).site_codes.get(team, {})
    begun = [first for first in codes if int(first) <= league.season_of(day)]
    return codes[max(begun)] if begun else team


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
