"""What a match earns, when a year ends, and the level at which the published tables stand."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ranking_core.leagues import League
from ranking_core.methods.cricket.matches import Matches

YEAR_WEIGHTS = (0.5, 0.5, 1.0, 1.0)
"""Oldest first. The last is the year in progress."""
WIN_POINTS = 50
WIDEST_GAP = 40
LONGEST_BREAK_DAYS = 30
"""Tests between two teams with no longer between them are one series."""

LEVELS = {
    ("test", "men"): {0: 103, 2015: 100},
    ("odi", "men"): {0: 112, 2010: 105, 2020: 103},
    ("t20i", "men"): {0: 115, 2019: 254},
    ("test", "women"): {0: 100},
    ("odi", "women"): {0: 102},
    ("t20i", "women"): {0: 253},
}
"""By format and gender: the anchor teams' mean in the published tables, from each year's update on."""
CLUB_LEVEL = 100


class Entry(NamedTuple):
    """What one match adds to the books."""

    home: int
    away: int
    home_score: float
    """Out of `matches`. A draw or a tie is a half."""
    matches: int = 1
    opens_series: bool = True


def update_day(league: League, year: int) -> np.datetime64:
    """When the oldest year's matches drop out."""
    if league.gender == "women":
        return np.datetime64(f"{year}-{'10' if year < 2025 else '05'}-01")
    return np.datetime64(f"{year}-{'08' if year < 2013 else '05'}-01")


def level(league: League, year: int) -> float:
    if not league.has_nations:
        return CLUB_LEVEL
    levels = LEVELS[str(league.format), league.gender]
    return levels[max(since for since in levels if since <= year)]


def points_earned(rating: float, opponent: float, score: float, matches: float) -> float:
    """Each match earns the opponent's rating, plus 50 for a win and minus 50 for a loss.

    The ICC's rule for a gap of 40 or more comes to taking the opponent to be just 40 away.
    """
    opponent = min(max(opponent, rating - WIDEST_GAP), rating + WIDEST_GAP)
    return matches * (opponent - WIN_POINTS) + score * 2 * WIN_POINTS


def entries(matches: Matches, league: League) -> list[Entry]:
    """One for each match."""
    if league.format == "test":
        return list(_series_entries(matches))
    return list(
        map(Entry, matches.home.tolist(), matches.away.tolist(), matches.home_result.tolist(), strict=True)
    )


def _series_entries(matches: Matches) -> Iterator[Entry]:
    """A series of two Tests or more counts as one match more, which its winner wins.

    Nothing says how long a series will be, so each Test books it as it stands, less what was booked before.
    """
    series: dict[tuple[int, int], tuple[int, int, float]] = {}
    days = (dates.astype(np.int64) for dates in (matches.game_date, matches.counts_from))
    columns = (column.tolist() for column in (matches.home, matches.away, matches.home_result, *days))
    for home, away, result, first_day, day_after in zip(*columns, strict=True):
        last_seen, played, score = series.get((home, away), (first_day, 0, 0.0))
        if first_day - last_seen > LONGEST_BREAK_DAYS:
            played, score = 0, 0.0
        before, after = _with_bonus(score, played), _with_bonus(score + result, played + 1)
        yield Entry(home, away, after[0] - before[0], after[1] - before[1], opens_series=played == 0)
        series[home, away] = (day_after, played + 1, score + result)
        series[away, home] = (day_after, played + 1, played + 1 - score - result)


def _with_bonus(score: float, played: int) -> tuple[float, int]:
    if played < 2:
        return score, played
    return score + (0.5 if 2 * score == played else 2 * score > played), played + 1
