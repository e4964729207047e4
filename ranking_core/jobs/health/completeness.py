"""The checks that compare the stored results with the calendar: are they all there, and are they current?"""

from collections.abc import Iterator
from datetime import date, timedelta

from ranking_core.jobs.health.standpoint import Standpoint
from ranking_core.jobs.ingest import gaps
from ranking_core.leagues import shipped
from ranking_core.leagues.calendar import ALL_YEAR
from ranking_core.leagues.records import SETTLES_AFTER
from ranking_core.sources import source_named
from ranking_core.store.facts.coverage import read_stored_seasons
from ranking_core.store.facts.schedule import games_sure_to_be_played
from ranking_core.store.health.findings import Finding, newest_result, stood_still
from ranking_core.store.ingest import watermarks

YEAR = timedelta(days=366)
LONGEST_POSTSEASON = timedelta(days=90)
LONGEST_SILENCE = 14
"""Days of the season without a result."""
LONGEST_SILENCE_OF_NATIONS = 45


def short_seasons(view: Standpoint, since: date) -> Iterator[Finding]:
    """The seasons that the nights load must be whole, and no recent one may have a large hole."""
    league, kept = view.league, []
    if view.night and view.is_scraped(["scores"]):
        window = gaps.nightly_window(league, "scores", view.night, view.night, view.settings.past_seasons)
        kept = gaps.expected_seasons(view.database, window)
    stored = read_stored_seasons(view.database, league, view.today, since)
    for number, season in {season.season: season for season in (*stored, *kept)}.items():
        if season.shortfall and (season in kept or season.has_a_hole or season.overdue_games):
            is_serious = season in kept or (season.has_a_hole and number >= view.season - 1)
            yield Finding(
                league.first_day(number), league.last_day(number), season.shortfall, None, is_serious
            )


def overdue_results(view: Standpoint) -> Iterator[Finding]:
    """The games of the last days that the newest night left open. Older ones make their season short.

    A source that has stood still may not even list the next games, so it stays in doubt though another
    has filled in what it did list.
    """
    if not view.night:
        return
    live_source = next(
        (name for name in view.sources_of(["scores"]) if not source_named(name).is_archive), None
    )
    for game in games_sure_to_be_played(view.database, view.league):
        if view.night - SETTLES_AFTER <= game.game_date < view.night:
            is_serious = bool(live_source) or game.game_date <= view.night - gaps.ARCHIVE_LAG
            description = f"{game.game_id} has no result, and is not postponed"
            yield Finding(game.game_date, game.game_date, description, game.game_id, is_serious)
    if live_source:
        yield from stood_still(view.database, view.league, live_source, view.night - LONGEST_POSTSEASON)


def empty_years(view: Standpoint) -> Iterator[Finding]:
    """Of cricket. The page of the year before reaches into January."""
    if night := view.night or _night_of_its_own(view):
        first = date(night.year - gaps.CRICKET_YEARS_OF_DEPTH, 1, 1)
        leagues = [view.league] * view.is_scraped(["matches"])
        for name, year in gaps.empty_years(view.database, leagues, first, night):
            yield Finding(
                date(year, 1, 1) + gaps.OVERHANG, date(year, 12, 31), f"{name} has no match of {year}"
            )


def old_results(view: Standpoint) -> Iterator[Finding]:
    league = view.league
    is_seasonal = len(league.calendar.months_in_season) < len(ALL_YEAR)
    usual = None if league.has_nations else LONGEST_SILENCE if is_seasonal else YEAR.days
    if longest := league.calendar.longest_break or usual:
        yield from _silence(view, league.name, longest)


def old_results_of_nations(view: Standpoint) -> Iterator[Finding]:
    """Each of their leagues can rest for months, but not all at once."""
    nations = {league for league in shipped().values() if league.has_nations}
    if view.night and nations <= set(view.settings.leagues):
        yield from _silence(view, view.league.pipeline, LONGEST_SILENCE_OF_NATIONS)


def _night_of_its_own(view: Standpoint) -> date | None:
    """Nights that read only some of a pipeline's leagues leave no date."""
    has_results = newest_result(view.database, view.league.name, view.today)[0]
    return view.today if has_results and watermarks.has_nights(view.database, view.league.pipeline) else None


def _silence(view: Standpoint, name: str, longest: int) -> Iterator[Finding]:
    """Only a league with sources is sure to go on, and a schedule can explain a break."""
    league, due = view.league, view.today - SETTLES_AFTER
    last, next_game = newest_result(view.database, name, view.today)
    if not last or (next_game and next_game >= due and view.today - last < YEAR):
        return
    months, idle = league.calendar.months_in_season, league.calendar.idle_months
    days = (last + timedelta(days=number) for number in range((due - last).days))
    if sum(day.month in months and day.replace(day=1) not in idle for day in days) > longest:
        yield Finding(last, last, f"{name} has no result after {last}", None, bool(league.topics))
