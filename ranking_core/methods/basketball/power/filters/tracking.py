"""The loop of a Kalman filter over a season, a day of games at a time."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Bools, Floats, Ints
from ranking_core.methods.core.kalman import Belief, observe

OUTLIER_SDS, OUTLIER_POINTS = 3.0, 12.0
"""Assumed: a surprise levels off at so many standard deviations plus so many points: a rout, or a typo."""


class Observations(NamedTuple):
    """One per game, in order."""

    known_day: Ints
    design: Floats
    points: Floats
    sd_points: Floats
    is_line: Bools


class Steps(NamedTuple):
    """What happens to the hidden quantities once a day's games are seen. Arrays of steps by quantities."""

    day: Ints
    kept_share: Floats
    drift_variance: Floats
    shift: Floats


class Track(NamedTuple):
    """A row for the opening belief, then one as of each step's day."""

    mean: Floats
    from_lines: Floats
    """The part of the mean that the lines put there."""
    variance: Floats
    """Of each of the sums that were watched."""

    def on(self, steps: Steps, days: Ints) -> Track:
        return Track._make(rows[np.searchsorted(steps.day, days, side="right")] for rows in self)


def track(belief: Belief, seen: Observations, steps: Steps, watched: Floats) -> Track:
    """`watched` has a row of weights for each sum of hidden quantities whose variance is wanted."""
    limit, variance = OUTLIER_POINTS + OUTLIER_SDS * seen.sd_points, seen.sd_points**2

    def after(belief: Belief, games: Ints) -> Belief:
        if not len(games):
            return belief
        design, reach = seen.design[games], limit[games]
        expected = design @ belief.mean
        surprise = reach * np.tanh((seen.points[games] - expected) / reach)
        return observe(belief, design, expected + surprise, variance[games])

    lines, results = (
        np.split(games, np.searchsorted(seen.known_day[games], steps.day, side="right"))
        for games in (np.flatnonzero(seen.is_line), np.flatnonzero(~seen.is_line))
    )
    from_lines = np.zeros(len(belief.mean))
    rows = [(belief.mean, from_lines, np.vecdot(watched @ belief.covariance, watched))]
    for priced, unpriced, kept, drift, shift in zip(lines, results, *steps[1:], strict=False):
        informed = after(belief, priced)
        from_lines = (from_lines + informed.mean - belief.mean) * kept
        mean, covariance = after(informed, unpriced)
        covariance = covariance * np.outer(kept, kept)
        covariance.flat[:: len(mean) + 1] += drift
        belief = Belief((mean + shift) * kept, covariance)
        rows.append((belief.mean, from_lines, np.vecdot(watched @ covariance, watched)))
    return Track._make(map(np.array, zip(*rows, strict=True)))
