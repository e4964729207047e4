"""Keeps the published season odds whole and current: tonight's, missed nights', and any out of date."""

import logging
from datetime import date, timedelta

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.simulate import Simulated, Skipped, simulate_days
from ranking_core.leagues import League
from ranking_core.store.results import season_odds as store

log = logging.getLogger(__name__)

MOST_MISSED_NIGHTS = 366
ONE_DAY = timedelta(days=1)


def refresh_odds(context: Context, league: League, with_newest: bool = False, is_night: bool = False) -> None:
    """A season that cannot be simulated is no failure, unless it is the newest and its games are wrong.

    The newest odds are those of the context's date, or else of the morning after the last game.
    """
    database, last = context.database, context.clock.as_of
    last_night, stale = store.read_due(database, league, last)
    missed = min((last - last_night).days, MOST_MISSED_NIGHTS) if is_night and last_night else 0
    days = {*stale, *(last - ONE_DAY * ago for ago in range(max(missed, with_newest)))}
    outcomes = simulate_days(context, league, sorted(days))
    newest = outcomes[last] if with_newest else None
    if isinstance(newest, Skipped):
        log.info("%s: %s", league.name, newest.reason)
        outcomes |= simulate_days(context, league, _last_morning_if_new(context, league, is_night))

    published = sorted({outcome.as_of for outcome in outcomes.values() if isinstance(outcome, Simulated)})
    lost = [day for day in stale if day not in published]
    for day in lost:
        store.publish(database, league, day, {})
    night = max(last_night or last, last) if is_night and isinstance(newest, Simulated) else last_night
    if night and lost:  # They count as missed, so that each night tries them again.
        night = min(night, min(lost) - ONE_DAY)
    fault = newest.reason if isinstance(newest, Skipped) and newest.is_fault else None
    store.record_odds(database, league, last, night, fault)
    if published:
        earlier = f", and those of {len(published) - 1} earlier dates" * (len(published) > 1)
        log.info("%s: Season odds as of %s published%s", league.name, published[-1], earlier)
    if fault:
        raise InputError(fault)


def _last_morning_if_new(context: Context, league: League, is_night: bool) -> list[date]:
    last = context.clock.as_of
    first = (
        last - ONE_DAY * MOST_MISSED_NIGHTS if is_night else league.first_day(league.calendar.first_season)
    )
    mornings = store.mornings_after_games(context.database, league, first, last)
    return [day for day in mornings[-1:] if not store.read_published(context.database, league, day)]
