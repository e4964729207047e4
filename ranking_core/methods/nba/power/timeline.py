"""Look-ups in time. In this package a day is a count of days since the season's first."""

import numpy as np
import pandas as pd

from ranking_core.methods.evidence import Days, Evidence, Floats, Ints

NEVER = -1000
"""The day of something that has not happened."""


def day_numbers(evidence: Evidence, dates: "Days | pd.Series[pd.Timestamp]") -> Ints:
    return (np.asarray(dates, dtype="datetime64[D]") - evidence.first_day).astype(np.int64)


def latest(event_day: Ints, owner: Ints, days: Ints, owners: int) -> Ints:
    """Days by owners: the index of each one's last event on or before the day, or -1. Events are in order."""
    index = np.full((len(days) + 1, owners), -1)
    np.maximum.at(index, (np.searchsorted(days, event_day), owner), np.arange(len(owner)))
    return np.maximum.accumulate(index[:-1])


def running_total(event_day: Ints, owner: Ints, amount: Floats | float, days: Ints, owners: int) -> Floats:
    """Days by owners: the sum of each one's amounts on or before the day."""
    totals = np.zeros((len(days) + 1, owners))
    np.add.at(totals, (np.searchsorted(days, event_day), owner), amount)
    return totals[:-1].cumsum(axis=0)
