"""A season's games, a page per month. The season's own page links to its months."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from time import strptime

from bs4 import BeautifulSoup, Tag

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import League
from ranking_core.leagues.records import Game, Reject, Stage, Status
from ranking_core.sources.basketball.basketball_reference.neutral_sites import Listing, is_elsewhere
from ranking_core.sources.basketball.basketball_reference.site import SITE, ReferenceOptions, cells_of
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Page, ScrapeWindow
from ranking_core.sources.http.markup import text_of, whole_page

MOST_POSTSEASON_GAMES_A_DAY = 4
PLAY_IN_DAYS = 5


def month_page(league: League, season: int, name: str) -> Page:
    """`name` is `january`, or `october-2020` in a season that had two Octobers."""
    month_name, _, stated_year = name.partition("-")
    month = strptime(month_name, "%B").tm_mon
    year = int(
        stated_year or (league.first_day(season).year if month >= league.calendar.months[0] else season)
    )
    last = date(year, month, monthrange(year, month)[1])
    return Page(f"{_address(league, season)}-{name}.html", last, lists_games_from=last.replace(day=1))


def busy_page(league: League, season: int) -> Page:
    """The month before the one in which the regular season ends."""
    month = date(season, ReferenceOptions.of(league).last_regular_month, 1) - timedelta(days=1)
    return month_page(league, season, f"{month:%B}".lower())


def _address(league: League, season: int) -> str:
    return f"{SITE}/{ReferenceOptions.of(league).prefix}_{season}_games"


def plan(window: ScrapeWindow) -> Iterator[Page]:
    league, span = window.league, {"first": window.first.isoformat(), "last": window.last.isoformat()}
    first_season = max(league.season_of(window.first), league.calendar.first_season)
    for season in range(league.season_of(window.last), first_season - 1, -1):
        is_unannounced = window.today < league.first_day(season) + timedelta(days=45)
        # It runs through today so that it never settles: a later run may need other months of it.
        yield Page(f"{_address(league, season)}.html", window.today, span, may_be_missing=is_unannounced)


def parse(body: bytes, page: Page, league: League) -> Sequence[Game | Reject | Page]:
    soup = whole_page(body)
    if page.lists_games_from is None:
        return _months(soup, league, *(date.fromisoformat(page.context[end]) for end in ("first", "last")))
    rows = soup.select("#schedule tbody tr:not(.thead)")
    listings, rejects = read_entries(rows, lambda row: _listing(row, page.through, league), text_of)
    if not listings:
        raise SourceError("the page has no table of games")
    games_on = Counter(listing.day for listing in listings)
    games: list[Game | Reject] = [
        _game(listing, _stage(listing, games_on, league), listings, league) for listing in listings
    ]
    return [*games, *rejects]


def _months(soup: BeautifulSoup, league: League, first: date, last: date) -> list[Page]:
    month_link = re.compile(
        rf"/{ReferenceOptions.of(league).prefix}_(\d{{4}})_games-([a-z]+(?:-\d{{4}})?)\.html"
    )
    links = filter(None, (month_link.search(str(link["href"])) for link in soup.select(".filter a[href]")))
    pages = [month_page(league, int(link[1]), link[2]) for link in links]
    if not pages:
        raise SourceError("the page has no links to the season's months")
    return [page for page in reversed(pages) if first <= page.through and page.through.replace(day=1) <= last]


def _listing(row: Tag, month_end: date, league: League) -> Listing:
    cells = cells_of(row)
    day = date(*strptime(cells["date_game"], "%a, %b %d, %Y")[:3])
    if not month_end.replace(day=1) <= day <= month_end:
        raise InputError(f"the page for {month_end:%Y-%m} lists a game of {day}")
    points = (cells["home_pts"], cells["visitor_pts"])
    if any(points) and not all(map(str.isdecimal, points)):
        raise InputError(f"{points} is not a score")
    return Listing(
        day=day,
        starts_at=_start(day, cells.get("game_start_time", ""), league),
        home=league.team_code(cells["home_team_name"], league.season_of(day)),
        away=league.team_code(cells["visitor_team_name"], league.season_of(day)),
        points=(int(points[0]), int(points[1])) if any(points) else None,
        arena=cells.get("arena_name", ""),
        notes=cells.get("game_remarks", "").lower(),
    )


def _start(day: date, clock: str, league: League) -> datetime | None:
    """`7:30p` is in the league's own time."""
    if not (found := re.match(r"(\d\d?:\d\d) ?([ap])", clock)):
        return None
    start = datetime.strptime(f"{day} {found[1]}{found[2]}m", "%Y-%m-%d %I:%M%p").replace(tzinfo=league.zone)
    return start.astimezone(UTC)


def _stage(listing: Listing, games_on: Counter[date], league: League) -> Stage:
    """A cup's final has its day to itself."""
    day, season = listing.day, league.season_of(listing.day)
    options, rules = ReferenceOptions.of(league), league.season_format(season).rules
    is_cup_game = listing.arena == options.cup_arena or re.search("cup|tournament", listing.notes)
    if rules.has_cup and day.month == options.cup_month and is_cup_game and games_on[day] == 1:
        return "cup_final"
    if "play-in" in listing.notes:
        return "play_in"
    days_after = (day - _regular_end(season, games_on, league)).days
    if days_after <= 0:
        return "regular"
    play_in_days = options.play_in_days.get(str(season), PLAY_IN_DAYS * rules.has_play_in)
    return "play_in" if days_after <= play_in_days else "playoff"


def _regular_end(season: int, games_on: Counter[date], league: League) -> date:
    """The last busy day of the regular season's last month."""
    options = ReferenceOptions.of(league)
    if late_end := next((day for day in options.late_ends if league.season_of(day) == season), None):
        return late_end
    busy_days = (day for day, games in games_on.items() if games > MOST_POSTSEASON_GAMES_A_DAY)
    month = options.last_regular_month
    return max((day for day in busy_days if day.month == month), default=date(season, month, 1))


def _status(listing: Listing) -> Status:
    if listing.points:
        return "final"
    if "cancel" in listing.notes:
        return "cancelled"
    return "postponed" if "postponed" in listing.notes else "scheduled"


def _game(listing: Listing, stage: Stage, month: Sequence[Listing], league: League) -> Game:
    home_score, away_score = listing.points or (None, None)
    is_declared_neutral = league.is_neutral_by_rule(listing.day, stage, listing.arena)
    return Game(
        game_id=league.game_id(listing.day, listing.home, listing.away),
        season=league.season_of(listing.day),
        game_date=listing.day,
        stage=stage,
        status=_status(listing),
        home_team=listing.home,
        away_team=listing.away,
        is_neutral=is_declared_neutral or is_elsewhere(listing, month, league),
        home_score=home_score,
        away_score=away_score,
        starts_at=listing.starts_at,
        arena=listing.arena or None,
    )
