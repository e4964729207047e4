"""Brings the list of problems up to date, reading only what has changed. Light to import."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from ranking_core.jobs.context import Context
from ranking_core.jobs.health import completeness
from ranking_core.jobs.health.kinds import (
    ASKED_AGAIN,
    CHECKS,
    RESULT_OVERDUE,
    RESULTS_ARE_OLD,
    SEASON_SHORT,
    Check,
)
from ranking_core.jobs.health.standpoint import Standpoint
from ranking_core.leagues import League
from ranking_core.store.health import problems
from ranking_core.store.health.findings import Finding, find
from ranking_core.store.health.problems import Problem
from ranking_core.store.results.changes import EARLIEST_DAY


def check_data(context: Context, leagues: Sequence[League], only_if_changed: bool = False) -> None:
    for league in leagues:
        if not only_if_changed or problems.progress(context.database, league).unchecked_from:
            with context.database.transaction():
                check_league(context, league)


def check_league(context: Context, league: League) -> None:
    """Call it inside a transaction."""
    database = context.database
    database.lock_transaction("load")
    view = Standpoint(context, league)

    def record(check: Check, since: date, found: Iterable[Finding], owner: str = league.name) -> None:
        problems.replace(database, owner, check.kind, since, [_problem(view, check, one) for one in found])

    changed = _first_changed_day(view)
    season_start = changed and league.first_day(league.season_of(changed))
    calendar_start = min(season_start or date.max, view.recent_from)
    for check in CHECKS:
        since = {"days": changed, "seasons": season_start, "calendar": calendar_start}[check.reads]
        if since and check.applies_to(league):
            record(check, since, find(database, league, check.kind, since, view.today))
        elif since and since <= EARLIEST_DAY:  # The declaration has changed, and it may once have applied.
            record(check, since, [])
    if league.sport == "cricket":
        record(SEASON_SHORT, date.min, completeness.empty_years(view))
    else:
        since = min(calendar_start, league.first_day(view.season - context.settings.past_seasons))
        record(SEASON_SHORT, since, completeness.short_seasons(view, since))
        record(RESULT_OVERDUE, date.min, completeness.overdue_results(view))
    all_old = list(completeness.old_results_of_nations(view)) if league.has_nations else []
    if league.has_nations:
        record(RESULTS_ARE_OLD, date.min, all_old, league.pipeline)
    record(RESULTS_ARE_OLD, date.min, [] if all_old else completeness.old_results(view))
    problems.mark_checked(database, league, view.today)


def _first_changed_day(view: Standpoint) -> date | None:
    """A box score marks the day after its game. A new season changes which problems are errors."""
    changed, checked_on = problems.progress(view.database, view.league)
    if not checked_on:
        return EARLIEST_DAY
    days = [changed - timedelta(days=1)] if changed else []
    if (season := view.league.season_of(checked_on)) != view.season:
        days.append(view.league.first_day(min(season, view.season) - 1))
    return min(days, default=None)


def _problem(view: Standpoint, check: Check, found: Finding) -> Problem:
    """Says how much a finding matters, and whether to ask for it again."""
    season, is_recent = view.league.season_of(found.last_day), found.last_day >= view.recent_from
    if check.is_gap:
        matters = season == view.season and view.night is not None and view.is_scraped(check.topics)
    else:
        matters = is_recent or check.is_about_results
    is_error = found.is_serious and matters
    topics = check.topics if is_error or is_recent else ()
    return Problem(
        check.kind,
        found.game_id or str(season),
        is_error,
        found.game_id,
        found.first_day,
        found.last_day,
        found.description,
        f"{ASKED_AGAIN} {check.remedy}" if view.is_asked_for(topics, found.last_day) else check.remedy,
        list(topics),
    )
