"""What is left to ask a source for, judged by what is stored."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

from ranking_core.errors import SourceError
from ranking_core.leagues import NBA, League, nba
from ranking_core.leagues.coverage import Coverage
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.records import Topic
from ranking_core.settings import Settings
from ranking_core.sources.feed import SETTLES_AFTER, ScrapeWindow
from ranking_core.store.database import Database
from ranking_core.store.facts.coverage import first_overdue_day, read_seasons, years_with_matches

ONE_DAY = timedelta(days=1)
ARCHIVE_LAG = timedelta(days=2)
"""On a morning, an archive that is rebuilt each noon has the games of the day before yesterday."""
CRICKET_YEARS_OF_DEPTH = 12
"""After the years that every method needs, a new install fetches up to this many, for `power`."""


def nightly_window(settings: Settings, topic: Topic, today: date, as_of: date) -> ScrapeWindow:
    """The NBA's: lines cost a call a game, so they reach back one season only."""
    season = nba.season_of(as_of)
    first = max(season - (1 if topic == "lines" else settings.past_seasons), nba.FIRST_SEASON)
    return ScrapeWindow(
        today, nba.first_day(first), NBA.last_day(season), (NBA,), gaps_only_before=nba.first_day(season - 1)
    )


def history_gaps(database: Database, topic: Topic, window: ScrapeWindow) -> list[ScrapeWindow]:
    """For an archive: the seasons that are not whole, or the games that are no longer recent."""
    if topic == "box_scores":
        last = min(window.last, window.today - SETTLES_AFTER - ONE_DAY)
        return [replace(window, last=last, last_read=None, gaps_only_before=date.min)]
    return [
        _within(window, season, nba.first_day(season.season))
        for season in read_seasons(database, window.first, window.last, window.today)
        if season.shortfall or not season.regular_games
    ]


def current_gaps(database: Database, topic: Topic, window: ScrapeWindow) -> list[ScrapeWindow]:
    """For the source on duty: of the scores, only the days that are missing or can still change."""
    if topic != "scores":
        return [window]
    windows = (
        _within(window, season, _first_doubtful_day(season, window)) for season in _expected(database, window)
    )
    return [window for window in windows if window.first <= window.last]


def shortfalls(database: Database, window: ScrapeWindow) -> list[str]:
    """What the stored seasons lack."""
    return [season.shortfall for season in _expected(database, window) if season.shortfall]


def empty_years(database: Database, leagues: Iterable[League], first: date, today: date) -> list[str]:
    """The past years from `first` on in which a cricket league must have had matches, and has none."""
    stored = years_with_matches(database, first)
    lacking = {
        league.name: [
            str(year)
            for year in range(first.year, today.year)
            if nations.is_played_in(league.name, year) and (league.name, year) not in stored
        ]
        for league in leagues
    }
    return [f"{name} has no match of {', '.join(years)}" for name, years in lacking.items() if years]


def check_is_current(database: Database, topic: Topic, window: ScrapeWindow) -> None:
    """An archive that has stood still answers as ever."""
    due = min(window.last, window.today - ARCHIVE_LAG)
    if day := first_overdue_day(database, topic, window.first, due):
        raise SourceError(f"it has stood still: it has no {topic.replace('_', ' ')} from {day} on")
    if topic != "scores" or window.last < window.today - ARCHIVE_LAG:
        return
    [season] = read_seasons(database, window.today, window.today, window.today)
    if season.missing_games and not season.regular_games:
        raise SourceError(f"it has nothing of {nba.season_name(season.season)} yet")
    if season.has_stood_still:
        raise SourceError(f"it has stood still: it has no scores after {season.last_result_day}")


def _expected(database: Database, window: ScrapeWindow) -> list[Coverage]:
    """Without an archive, history begins last season, or where the user's own does."""
    seasons = read_seasons(database, window.first, window.last, window.today)
    while (
        seasons
        and not seasons[-1].regular_games
        and NBA.last_day(seasons[-1].season) < window.gaps_only_before
    ):
        seasons.pop()
    return seasons


def _within(window: ScrapeWindow, season: Coverage, first: date) -> ScrapeWindow:
    first = max(window.first, nba.first_day(season.season), first)
    return replace(window, first=first, last=min(window.last, NBA.last_day(season.season)))


def _first_doubtful_day(season: Coverage, window: ScrapeWindow) -> date:
    """Games without ESPN's ids are asked for too, since their lines and box scores go by those."""
    lacks_ids = not season.has_event_ids and NBA.last_day(season.season) >= window.gaps_only_before
    if season.missing_games or lacks_ids or not season.last_regular_day:
        return date.min
    recent = min(window.today, window.last_read or window.today) - SETTLES_AFTER
    playoffs = date.max if season.has_champion and not season.postseason_fault else season.last_regular_day
    return min(recent, playoffs, season.first_open_day or date.max)
