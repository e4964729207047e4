"""How long an absence lasts.

The share of it that is left `h` days on is a Lomax curve, `(1 + h / scale) ** -shape`: most absences are
short, and the longer one has lasted, the longer it has to go. A return date holds the curve at 1 until then.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import exprel

from ranking_core.leagues.evidence import Floats, Ints
from ranking_core.methods.basketball.power.players.availability import Availability, Features, weighed
from ranking_core.methods.basketball.power.players.rosters import (
    OUT,
    REASONS,
    UNLISTED,
    Listings,
)
from ranking_core.methods.basketball.power.timeline import Timeline
from ranking_core.methods.core.method import Parameters

LATE_DAYS, LATE_SHARE, LATE_SHAPE = 3.0, 0.2, 2.0
"""Assumed, since no history has return dates: past one, the scale is these days plus this share of the wait.
So half of those who are due in a month are back within four days of it. Once overdue, it grows again."""


class Returns(NamedTuple):
    wait_days: Floats
    scale_days: Floats
    shape: Floats
    most_days: Floats

    def still_out(self, days_ahead: Floats | Ints | float) -> Floats:
        beyond = np.maximum(days_ahead - self.wait_days, 0)
        return (1 + beyond / self.scale_days) ** -self.shape * (days_ahead < self.most_days)

    def mean_still_out(self, first: Ints, last: Ints) -> Floats:
        """Over a span of days ahead: the curve's integral, divided by the span."""

        def days_out(days_ahead: Ints) -> Floats:
            until = np.minimum(days_ahead, self.most_days)
            stretch = np.log1p(np.maximum(until - self.wait_days, 0) / self.scale_days)
            beyond: Floats = self.scale_days * stretch * exprel((1 - self.shape) * stretch)
            return np.minimum(until, self.wait_days) + beyond

        return (days_out(last) - days_out(first)) / (last - first)

    def at(self, index: Ints | tuple[Ints, Ints]) -> Returns:
        return Returns._make(part[index] for part in self)


def length_features(availability: Availability, listings: Listings) -> Features:
    """The log of an absence's scale is their weighted sum."""
    status, is_listed = availability.status, availability.status != UNLISTED
    is_new = availability.missed <= 1
    is_for_a_night = np.isin(listings.reason, [REASONS.index("rest"), REASONS.index("suspension")])
    return {
        "absence_log_days": np.ones(status.shape),
        "absence_missed_log_days": np.log1p(availability.missed),
        "absence_first_night_log_days": (status >= OUT) & (availability.missed == 0),
        "absence_since_summer_log_days": availability.is_yet_to_play,
        "absence_crowd_log_days": is_new * np.log(availability.new_absences.clip(1)),
        "absence_doubted_log_days": is_listed & (status < OUT),
        "absence_rest_log_days": is_listed & is_for_a_night,
    }


def read_returns(
    timeline: Timeline, availability: Availability, listings: Listings, parameters: Parameters
) -> Returns:
    days_left, is_dated = (listings.return_day - timeline.days[:, None]).astype(float), listings.is_estimate
    wait, overdue = days_left.clip(0), (-days_left).clip(0)
    learned = np.exp(weighed(length_features(availability, listings), parameters))
    is_resting = availability.may_be_resting & ~is_dated
    most_days = np.where(is_resting, timeline.closing_day + 1 - timeline.days[:, None], np.inf)
    most_days = np.maximum(np.where(availability.is_ailing, most_days, 1), wait)
    return Returns(
        wait,
        np.where(is_dated, LATE_DAYS + LATE_SHARE * wait + LATE_SHAPE * overdue, learned),
        np.where(is_dated, LATE_SHAPE, np.exp(parameters["absence_log_shape"])),
        np.where(listings.is_supposed, wait, most_days),  # Back on the very day.
    )
