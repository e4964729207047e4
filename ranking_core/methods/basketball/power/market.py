"""Bookmakers' prices, turned into points."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods.basketball.power.timeline import Timeline, day_numbers, latest

POINTS_PER_PROBIT = 11.0
"""What a moneyline is worth until the season's own spreads say better."""
MOST_DISAGREEMENT_POINTS = 3.0
"""A moneyline further than this from its spread is taken for a mistake."""
WIN_TOTAL_POINTS_PER_PROBIT = 12.0
TITLE_POINTS_PER_SD = 4.5
LEAST_TITLE_CHANCE = 0.0005
"""Longer odds than this differ by bookmaker more than by team."""


class Futures(NamedTuple):
    """Days by teams: the rating that the latest price implies, or NaN.

    Each is a snapshot, never added to earlier ones. So a price counts once, however often it is seen and in
    however many steps it moved.
    """

    by_win_total: Floats
    by_title_odds: Floats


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
    def implied(column: str, to_points: Callable[[Floats], Floats]) -> Floats:
        rows = evidence.futures[evidence.futures[column].notna()]
        day, team = day_numbers(evidence, rows["date"]), rows["team"].to_numpy(np.int64)
        prices = np.append(rows[column].to_numpy(float), np.nan)[
            latest(day, team, timeline.days, timeline.teams)
        ]
        # A price only means something beside the others'.
        is_full = np.isfinite(prices).mean(axis=1) > 0.5
        points = np.full(prices.shape, np.nan)
        points[is_full] = to_points(prices[is_full])
        return points

    return Futures(implied("win_total", _win_total_points), implied("title_odds", _title_points))


def _without_bends(spread: Floats) -> Floats:
    """Spreads jump across zero, as no game is tied, and flatten far from it, as routs ease off."""
    return spread * (0.9 + 0.015 * abs(spread)) - 0.6 * np.tanh(spread / 2)


def _chance(american_odds: Floats) -> Floats:
    return np.where(american_odds < 0, -american_odds, 100) / (abs(american_odds) + 100)


def _win_total_points(win_total: Floats) -> Floats:
    """The average total stands for half of the games, however long the season."""
    win_share = win_total / (2 * np.nanmean(win_total, axis=1, keepdims=True))
    probit: Floats = ndtri(win_share.clip(0.05, 0.95))
    return WIN_TOTAL_POINTS_PER_PROBIT * probit


def _title_points(american_odds: Floats) -> Floats:
    log_chance = np.log(_chance(american_odds).clip(LEAST_TITLE_CHANCE))
    log_chance -= np.nanmean(log_chance, axis=1, keepdims=True)
    standardised: Floats = log_chance / np.nanstd(log_chance, axis=1, keepdims=True).clip(1)
    return TITLE_POINTS_PER_SD * standardised
