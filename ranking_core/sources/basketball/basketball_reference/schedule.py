"""A season's games, a page per month. The season's own page links to its months."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import nba
from ranking_core.leagues.records import Game, Reject, Stage, Status
from ranking_core.sources.basketball.basketball_reference.site import SITE, cells_of
from ranking_core.sources.basketball.neutral_games import is_neutral_by_rule
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Page, ScrapeWindow
from ranking_core.sources.http.markup import text_of, whole_page
from ranking_core.sources.months import month_number

MONTH_LINK = re.compile(r"/leagues/NBA_(\d{4})_games-([a-z]+(?:-\d{4})?)\.html")
CUP_ARENA = "T-Mobile Arena"
FIRST_PLAY_IN_SEASON = 2020
MOST_POSTSEASON_GAMES_A_DAY = 4
# The regular seasons that did not end in April.
LATE_ENDS = {1999: date(1999, 5, 5), 2020: date(2020, 8, 14), 2021: date(2021, 5, 16)}


class Listing(NamedTuple):
    """A row of the schedule, which does not say its stage."""

    day: date
    starts_at: datetime | None
    home: str
    away: str
    points: tuple[int, int] | None
    arena: str
    notes: str


def month_page(season: int, name: str) -> Page:
    """`name` is `january`, or `october-2020` in the season that had two Octobers."""
    month_name, _, stated_year = name.partition("-")
    month = month_number(month_name)
    year = int(stated_year or season - (month >= 10))
    last = date(year, month, monthrange(year, month)[1])
    return Page(f"{SITE}/leagues/NBA_{season}_games-{name}.html", last, lists_games_from=last.replace(day=1))


def plan(window: ScrapeWindow) -> Iterator[Page]:
    span = {"first": window.first.isoformat(), "last": window.last.isoformat()}
    for season in range(
        nba.season_of(window.last), max(nba.season_of(window.first), nba.FIRST_SEASON) - 1, -1
    ):
        is_unannounced = window.today < nba.first_day(season) + timedelta(days=45)
        # It runs through today so that it never settles: a later run may need other months of it.
        yield Page(
            f"{SITE}/leagues/NBA_{season}_games.html", window.today, span, may_be_missing=is_unannounced
        )


def parse(body: bytes, page: Page) -> Sequence[Game | Reject | Page]:
    soup = whole_page(body)
    if page.lists_games_from is None:
        return _months(soup, *(date.fromisoformat(page.context[end]) for end in ("first", "last")))
    rows = soup.select("#schedule tbody tr:not(.thead)")
    listings, rejects = read_entries(rows, lambda row: _listing(row, page.through), text_of)
    if not listings:
        raise SourceError("the page has no table of games")
    games_on = Counter(listing.day for listing in listings)
    games: list[Game | Reject] = [_game(listing, _stage(listing, games_on)) for listing in listings]
    return [*games, *rejects]


def _months(soup: BeautifulSoup, first: date, last: date) -> list[Page]:
    links = filter(None, (MONTH_LINK.search(str(link["href"])) for link in soup.select(".filter a[href]")))
    pages = [month_page(int(link[1]), link[2]) for link in links]
    if not pages:
        raise SourceError("the page has no links to the season's months")
    return [page for page in reversed(pages) if first <= page.through and page.through.replace(day=1) <= last]


def _listing(row: Tag, month_end: date) -> Listing:
    cells = cells_of(row)
    _, month, day_of_month, year = cells["date_game"].replace(",", "").split()
    day = date(int(year), month_number(month), int(day_of_month))
    if not month_end.replace(day=1) <= day <= month_end:
        raise InputError(f"the page for {month_end:%Y-%m} lists a game of {day}")
    points = (cells["home_pts"], cells["visitor_pts"])
    if any(points) and not all(map(str.isdecimal, points)):
        raise InputError(f"{points} is not a score")
    return Listing(
        day=day,
        starts_at=_start(day, cells.get("game_start_time", "")),
        home=nba.team_code(cells["home_team_name"]),
        away=nba.team_code(cells["visitor_team_name"]),
        points=(int(points[0]), int(points[1])) if any(points) else None,
        arena=cells.get("arena_name", ""),
        notes=cells.get("game_remarks", "").lower(),
    )


def _start(day: date, clock: str) -> datetime | None:
    """`7:30p` is New York time."""
    if not (found := re.match(r"(\d\d?):(\d\d) ?([ap])", clock)):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3] == "p")
    return datetime.combine(day, time(hour, int(found[2])), nba.NEW_YORK).astimezone(UTC)


def _stage(listing: Listing, games_on: Counter[date]) -> Stage:
    """The Cup final has its day to itself, and the regular season ends on April's last busy day."""
    day, season = listing.day, nba.season_of(listing.day)
    is_cup_game = listing.arena == CUP_ARENA or re.search("cup|tournament", listing.notes)
    if season >= nba.FIRST_CUP_SEASON and day.month == 12 and is_cup_game and games_on[day] == 1:
        return "cup_final"
    if "play-in" in listing.notes:
        return "play_in"
    busy_days = [other for other, games in games_on.items() if games > MOST_POSTSEASON_GAMES_A_DAY]
    april = [other for other in busy_days if other.month == 4]
    end = LATE_ENDS.get(season) or max(april, default=date(season, 4, 1))
    if day <= end:
        return "regular"
    play_in_days = 0 if season < FIRST_PLAY_IN_SEASON else 1 if season == FIRST_PLAY_IN_SEASON else 5
    return "play_in" if (day - end).days <= play_in_days else "playoff"


def _status(listing: Listing) -> Status:
    if listing.points:
        return "final"
    if "cancel" in listing.notes:
        return "cancelled"
    return "postponed" if "postponed" in listing.notes else "scheduled"


def _game(listing: Listing, stage: Stage) -> Game:
    home_score, away_score = listing.points or (None, None)
    is_elsewhere = listing.arena == CUP_ARENA or listing.notes.startswith("at ")
    return Game(
        game_id=nba.game_id(listing.day, listing.home, listing.away),
        season=nba.season_of(listing.day),
        game_date=listing.day,
        stage=stage,
        status=_status(listing),
        home_team=listing.home,
        away_team=listing.away,
        is_neutral=is_elsewhere or is_neutral_by_rule(listing.day, stage),
        home_score=home_score,
        away_score=away_score,
        starts_at=listing.starts_at,
    )
