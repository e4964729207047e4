"""The bookmakers' title chances."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
from scipy.optimize import brentq

LEAST_COMPLETE_BOOK = 0.98
"""Prices that imply less than this in all must be missing a contender."""
LONGEST_CURRENT = timedelta(days=7)


def is_current(priced_on: date, as_of: date, last_postseason_game: date | None) -> bool:
    """Whether prices are still the market's view. One postseason result can put a contender out."""
    return as_of - priced_on <= LONGEST_CURRENT and (last_postseason_game or date.min) < priced_on


def title_chances(title_odds: pd.Series[int]) -> pd.Series[float]:
    """Chances that sum to 1, from one date's American odds, or NaN from an incomplete book.

    Each implied chance is raised to the same power. Unlike dividing by their sum, that takes more of the
    margin from the long shots, which is where bookmakers put it.
    """
    odds = title_odds.astype(float)
    implied = odds.abs().where(odds < 0, 100) / (odds.abs() + 100)
    if len(implied) < 2 or implied.sum() < LEAST_COMPLETE_BOOK:
        return implied * np.nan
    return implied ** brentq(lambda power: (implied**power).sum() - 1, 0.01, 1e6)
