"""What is left to ask a source for, judged by what is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from ranking_core.errors import SourceError
from ranking_core.leagues import League
from ranking_core.leagues.coverage import Coverage
from ranking_core.leagues.records import CRICKET_YEARS_BEFORE, SETTLES_AFTER, Topic
from ranking_core.sources.feed import ScrapeWindow
from ranking_core.store.database import Database
from ranking_core.store.facts.coverage import first_overdue_day, read_seasons, years_with_matches

ONE_DAY = timedelta(days=1)
ARCHIVE_LAG = timedelta(days=2)
"""On a morning, an archive that is rebuilt each noon has the games of the day before yesterday."""
OVERHANG = timedelta(days=14)
"""A page of the season before can reach this far into the next."""
CRICKET_YEARS_OF_DEPTH = 12
"""After the years that every method needs, a new install fetches up to this many, for `power`."""


def nightly_window(league: League, topic: Topic, today: date, as_of: date, past_seasons: int) -> ScrapeWindow:
    """Lines cost a call a game, so they reach back one season only."""
    season = league.season_of(as_of)
    first = max(season - (1 if topic == "lines" else past_seasons), league.calendar.first_season)
    span = league.first_day(first), league.last_day(season)
    return ScrapeWindow(today, *span, (league,), gaps_only_before=league.first_day(season - 1))


def cricket_window(leagues: Sequence[League], today: date, as_of: date, reaches_back: bool) -> ScrapeWindow:
    needed_from = date(as_of.year - CRICKET_YEARS_BEFORE, 1, 1)
    earlier = date(as_of.year - CRICKET_YEARS_OF_DEPTH, 1, 1), needed_from - ONE_DAY
    return ScrapeWindow(today, *(earlier if reaches_back else (needed_from, as_of)), tuple(leagues))


def with_recent_listings(window: ScrapeWindow) -> ScrapeWindow:
    """To read this season's scores again; in cricket, last year's too."""
    league = window.league
    first = league.first_day(league.season_of(window.today) - (league.sport == "cricket"))
    return replace(window, reread_from=min(window.reread_from, first + OVERHANG))


def history_gaps(database: Database, topic: Topic, window: ScrapeWindow) -> list[ScrapeWindow]:
    """For an archive: the seasons that are short or doubted, or the games that are no longer recent."""
    if topic == "box_scores":
        last = min(window.last, window.today - SETTLES_AFTER - ONE_DAY)
        return [replace(window, last=last, last_read=None, gaps_only_before=date.min, reread_from=date.max)]
    seasons = read_seasons(database, window.league, window.first, window.last, window.today)
    doubted = {window.league.season_of(last) for _, last in window.doubts}
    return [
        _within(window, season)
        for season in seasons
        if season.shortfall or not season.regular_games or season.season in doubted
    ]


def current_gaps(database: Database, topic: Topic, window: ScrapeWindow) -> list[ScrapeWindow]:
    """For the source on duty: of the scores, only the days that are missing or can still change."""
    if topic != "scores":
        return [window]
    gaps = (
        _within(window, season, _first_doubtful_day(season, window))
        for season in expected_seasons(database, window)
    )
    return [gap for gap in gaps if gap.first <= gap.last]


def shortfalls(database: Database, window: ScrapeWindow) -> list[str]:
    """What the stored seasons lack."""
    return [season.shortfall for season in expected_seasons(database, window) if season.shortfall]


def empty_years(
    database: Database, leagues: Iterable[League], first: date, today: date
) -> list[tuple[str, int]]:
    """Each cricket league with each past year from `first` on that must have had matches, and has none."""
    stored = years_with_matches(database, first)
    return [
        (league.name, year)
        for league in leagues
        for year in range(first.year, today.year)
        if league.calendar.must_have_games(year) and (league.name, year) not in stored
    ]


def check_is_current(database: Database, topic: Topic, window: ScrapeWindow) -> None:
    """An archive that has stood still answers as ever."""
    league, today = window.league, window.today
    if day := first_overdue_day(database, league, topic, window.first, min(window.last, today - ARCHIVE_LAG)):
        raise SourceError(f"it has stood still: it has no {topic.replace('_', ' ')} from {day} on")
    if topic != "scores" or window.last < today - ARCHIVE_LAG:
        return
    [season] = read_seasons(database, league, today, today, today)
    if season.missing_games and not season.regular_games:
        raise SourceError(f"it has nothing of {league.season_name(season.season)} yet")
    if season.has_stood_still:
        raise SourceError(f"it has stood still: it has no scores after {season.last_result_day}")


def expected_seasons(database: Database, window: ScrapeWindow) -> list[Coverage]:
    """Without an archive, history begins last season, or where the user's own does."""
    seasons = read_seasons(database, window.league, window.first, window.last, window.today)
    while seasons and not seasons[-1].regular_games and _is_old(seasons[-1], window):
        seasons.pop()
    return seasons


def _is_old(season: Coverage, window: ScrapeWindow) -> bool:
    return window.league.last_day(season.season) < window.gaps_only_before


def _within(window: ScrapeWindow, season: Coverage, first: date = date.min) -> ScrapeWindow:
    first = max(window.first, window.league.first_day(season.season), first)
    return replace(window, first=first, last=min(window.last, window.league.last_day(season.season)))


def _first_doubtful_day(season: Coverage, window: ScrapeWindow) -> date:
    """Games without ESPN's ids are asked for too, since their lines and box scores go by those."""
    lacks_ids = not season.has_event_ids and not _is_old(season, window)
    if season.missing_games or lacks_ids or not season.last_regular_day:
        return date.min
    recent = min(window.today, window.last_read or window.today) - SETTLES_AFTER
    playoffs = date.max if season.has_champion and not season.postseason_fault else season.last_regular_day
    start, end = window.league.first_day(season.season), window.league.last_day(season.season)
    doubted = (first for first, last in window.doubts if first <= end and last >= start)
    return min(recent, playoffs, season.first_open_day or date.max, window.reread_from, *doubted)
