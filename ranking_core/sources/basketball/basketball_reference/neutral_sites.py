"""Tells from a month's schedule alone which games were not at the home team's arena.

An unusual name is not enough: arenas are renamed, and teams have second homes.
"""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime
from math import cos, hypot, radians
from typing import NamedTuple

from ranking_core.leagues import League
from ranking_core.sources.basketball.basketball_reference.site import ReferenceOptions

SAME_CITY_KM = 100
KM_PER_DEGREE = 111
SATURDAY = 5
# `at London, England`. A place in a state, as in `at Anaheim, CA`, is a second home.
ABROAD = re.compile(r"at (?!.*, (?!uk)[a-z]{2}$)")


class Listing(NamedTuple):
    """A row of the schedule, which does not say its stage."""

    day: date
    starts_at: datetime | None
    home: str
    away: str
    points: tuple[int, int] | None
    arena: str
    notes: str


def is_elsewhere(listing: Listing, month: Sequence[Listing], league: League) -> bool:
    if ABROAD.match(listing.notes):
        return True
    return bool(listing.arena) and (
        listing.arena == ReferenceOptions.of(league).cup_arena
        or _has_a_distant_host(listing, month, league)
        or _is_timed_for_overseas(listing, month, league)
    )


def _has_a_distant_host(listing: Listing, month: Sequence[Listing], league: League) -> bool:
    """Two cities' teams are not both at home in one arena. At most the one most often there is."""
    hosted = Counter(other.home for other in month if other.arena == listing.arena)
    season = league.season_of(listing.day)
    distant = [games for team, games in hosted.items() if _are_apart(listing.home, team, season, league)]
    if not distant:
        return False
    arenas = Counter(other.arena for other in month if other.home == listing.home)
    return hosted[listing.home] <= max(distant) or hosted[listing.home] < max(arenas.values())


def _are_apart(team: str, other_team: str, season: int, league: League) -> bool:
    here, there = (league.team_in(code, season).arena for code in (team, other_team))
    if not here or not there:
        return False
    east = (here.longitude - there.longitude) * cos(radians(here.latitude))
    return KM_PER_DEGREE * hypot(here.latitude - there.latitude, east) > SAME_CITY_KM


def _is_timed_for_overseas(listing: Listing, month: Sequence[Listing], league: League) -> bool:
    """A weekday's only early game, away from an arena that the team used before it and went back to.

    A holiday has several early games, and a renamed arena never gets its old name back.
    """
    hour = ReferenceOptions.of(league).overseas_before_hour
    early = [
        other
        for other in month
        if other.day == listing.day
        and other.starts_at
        and other.starts_at.astimezone(league.zone).hour < hour
    ]
    if early != [listing] or listing.day.weekday() >= SATURDAY:
        return False
    at_home = [other for other in month if other.home == listing.home and other.arena]
    before = {other.arena for other in at_home if other.day < listing.day}
    after = {other.arena for other in at_home if other.day > listing.day}
    return bool(before & after) and listing.arena not in before | after
