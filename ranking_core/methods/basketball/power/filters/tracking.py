"""The loop of a Kalman filter over a season, a day of games at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Floats, Ints
from ranking_core.methods.core.kalman import Belief, observe

OUTLIER_SDS = 3.0
OUTLIER_POINTS = 12.0
"""A surprise levels off at so many standard deviations plus so many points: a rout, or a mistyped line."""


class Observations(NamedTuple):
    """One per game, in order."""

    known_day: Ints
    design: Floats
    points: Floats
    sd_points: Floats


class Steps(NamedTuple):
    """What happens to the hidden quantities once a day's games are seen. Arrays of steps by quantities."""

    day: Ints
    kept_share: Floats
    drift_variance: Floats
    shift: Floats


def track(belief: Belief, observations: Observations, steps: Steps) -> Iterator[Belief]:
    """The opening belief, then the belief as of each step's day."""
    yield belief
    ends = np.searchsorted(observations.known_day, steps.day, side="right").tolist()
    limit, variance = OUTLIER_POINTS + OUTLIER_SDS * observations.sd_points, observations.sd_points**2
    for start, end, kept, drift, shift in zip([0, *ends], ends, *steps[1:], strict=False):
        games = slice(start, end)
        expected = observations.design[games] @ belief.mean
        surprise = limit[games] * np.tanh((observations.points[games] - expected) / limit[games])
        mean, covariance = observe(belief, observations.design[games], expected + surprise, variance[games])
        covariance = covariance * kept * kept[:, None]
        covariance.flat[:: len(mean) + 1] += drift
        belief = Belief((mean + shift) * kept, covariance)
        yield belief
