"""Bookmakers' prices, turned into points."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from ranking_core.leagues.evidence import Evidence, Floats, Ints
from ranking_core.methods.basketball.power.timeline import Timeline, day_numbers

POINTS_PER_PROBIT = 11.0
"""Assumed: what a moneyline is worth until the season's own spreads say better."""
MOST_DISAGREEMENT_POINTS = 3.0
"""Assumed: a moneyline further than this from its spread is taken for a mistake."""
WIN_TOTAL_POINTS_PER_PROBIT = 12.0
TITLE_POINTS_PER_SD = 4.5
"""Measured, roughly: the spread of a game's margin, and that of the teams' ratings."""
LEAST_TITLE_CHANCE = 0.0005
"""Assumed: longer odds than this differ by bookmaker more than by team."""
WHOLE_BOOK = 1.25
"""Measured: what the chances implied by all teams' title odds add up to, give or take 0.1."""


class Futures(NamedTuple):
    """Days by teams: the rating that the latest price implies, or NaN.

    Each is a snapshot, never added to earlier ones. So a price counts once, however often it is seen and in
    however many steps it moved.
    """

    by_win_total: Floats
    by_title_odds: Floats
    price_row: Ints
    """By day: the day of the win totals that stand, or else of the title odds, among `Timeline.days`."""


def closing_margins(played: pd.DataFrame) -> Floats:
    """The gap in strength that each game's closing prices imply, or NaN where it has none."""
    by_spread = _without_bends(-played["home_spread"].to_numpy(float))
    home, away = (_chance(played[f"{side}_moneyline"].to_numpy(float)) for side in ("home", "away"))
    probit = (ndtri(home) - ndtri(away)) / 2
    # The slope of spreads on moneylines so far, which grows as games get noisier.
    slope = (POINTS_PER_PROBIT * 5 + np.nancumsum(by_spread * probit)) / (
        5 + np.nancumsum(probit**2 + 0 * by_spread)
    )
    by_moneyline = slope * probit
    do_agree = abs(by_moneyline - by_spread) < MOST_DISAGREEMENT_POINTS
    return np.select(
        [do_agree, np.isnan(by_spread)], [(by_spread + by_moneyline) / 2, by_moneyline], by_spread
    )


def read_futures(evidence: Evidence, timeline: Timeline) -> Futures:
    """A date's prices are read together, since one only means something beside the others'."""

    def implied(column: str, to_points: Callable[[Floats], Floats]) -> tuple[Floats, Ints]:
        rows = evidence.futures[evidence.futures[column].notna()]
        days, listing = np.unique(day_numbers(evidence, rows["date"]), return_inverse=True)
        prices = np.full((len(days), timeline.teams), np.nan)
        prices[listing, rows["team"].to_numpy(np.int64)] = rows[column].to_numpy(float)
        is_full = np.isfinite(prices).mean(axis=1) > 0.5
        points = np.vstack([np.full(timeline.teams, np.nan), to_points(prices[is_full])])
        standing = np.searchsorted(days[is_full], timeline.days, side="right")
        return points[standing], timeline.rows(np.append(0, days[is_full])[standing])

    by_win_total, win_total_row = implied("win_total", _win_total_points)
    by_title_odds, title_row = implied("title_odds", _title_points)
    return Futures(by_win_total, by_title_odds, np.where(win_total_row > 0, win_total_row, title_row))


def _without_bends(spread: Floats) -> Floats:
    """Spreads jump across zero, as no game is tied, and flatten far from it, as routs ease off. Tuned."""
    return spread * (0.9 + 0.015 * abs(spread)) - 0.6 * np.tanh(spread / 2)


def _chance(american_odds: Floats) -> Floats:
    return np.where(american_odds < 0, -american_odds, 100) / (abs(american_odds) + 100)


def _win_total_points(win_total: Floats) -> Floats:
    """The average total stands for half of the games, however long the season."""
    win_share = win_total / (2 * np.nanmean(win_total, axis=1, keepdims=True))
    probit: Floats = ndtri(win_share.clip(0.05, 0.95))
    return WIN_TOTAL_POINTS_PER_PROBIT * probit


def _title_points(american_odds: Floats) -> Floats:
    """Teams without a price share what the others leave of a whole book: little, if they are outsiders."""
    chance, is_unpriced = _chance(american_odds), np.isnan(american_odds)
    left = WHOLE_BOOK - np.nansum(chance, axis=1, keepdims=True)
    each = left / is_unpriced.sum(axis=1, keepdims=True).clip(1)
    longest = np.nanmin(chance, axis=1, keepdims=True, initial=1)
    each = np.where(left < WHOLE_BOOK / 4, np.minimum(each, longest / 2), each)
    log_chance = np.log(np.where(is_unpriced, each, chance).clip(LEAST_TITLE_CHANCE))
    log_chance -= log_chance.mean(axis=1, keepdims=True)
    standardised: Floats = log_chance / log_chance.std(axis=1, keepdims=True).clip(1)
    return TITLE_POINTS_PER_SD * standardised
