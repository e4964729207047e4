"""A Kalman filter over up to a year of observations in one factorisation.

Cricket has hundreds of hidden parts and a match or two a day, so updating the covariance daily would be
mostly waste. The Cholesky factor of the observations' joint covariance has the same updates: row n of `gain`
and of `surprise` depends on the first n observations only, so a running sum gives the belief at any moment.

Each part follows an Ornstein-Uhlenbeck process, which is a random walk if its `decay` is zero. The sums are
kept undecayed, as of time 0, and decayed when they are read. Time is in years.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array
from scipy.special import exprel

from ranking_core.leagues.evidence import Floats, Ints
from ranking_core.methods.core.kalman import Belief


class Motion(NamedTuple):
    """By part."""

    drift: Floats
    """The variance that it gains in a year."""
    decay: Floats
    """The rate at which it returns to zero."""


class Readings(NamedTuple):
    """Weighted sums of parts, each at its own time."""

    design: csr_array
    time: Floats

    def undecayed(self, motion: Motion) -> tuple[csr_array, csr_array]:
        """The design for the parts as of time 0, and that times the variance which they gain by then."""
        design = self.design
        time = np.repeat(self.time, np.diff(design.indptr))
        decay, drift = motion.decay[design.indices], motion.drift[design.indices]
        weights = design.data * np.exp(-decay * time)
        gained = weights * _gained(drift, decay, time)
        layout = design.indices, design.indptr
        return csr_array((weights, *layout), design.shape), csr_array((gained, *layout), design.shape)


def _gained(drift: Floats, decay: Floats | float, time: Floats | float) -> Floats:
    return drift * time * exprel(2 * decay * time)


@dataclass(frozen=True)
class Run:
    """`seen` is always how many of the observations are known."""

    start: Belief
    motion: Motion
    gain: Floats
    surprise: Floats

    def belief(self, time: float) -> Belief:
        """After all the observations."""
        left = np.exp(-self.motion.decay * time)
        covariance = self.start.covariance - self.gain.T @ self.gain + np.diag(_gained(*self.motion, time))
        return Belief((self.start.mean + self.surprise @ self.gain) * left, covariance * np.outer(left, left))

    def predict(self, readings: Readings, seen: Ints) -> tuple[Floats, Floats]:
        """The mean and the variance of each reading."""
        design, gained = readings.undecayed(self.motion)
        gain = (design @ self.gain.T) * (np.arange(len(self.gain)) < seen[:, None])
        variance = np.vecdot(design @ self.start.covariance + gained.toarray(), design.toarray())
        return design @ self.start.mean + gain @ self.surprise, variance - np.vecdot(gain, gain)

    def track(self, design: csr_array, time: Floats, seen: Ints) -> tuple[Floats, Floats]:
        """As `predict`, for every row of `design` at every time: two arrays of times by rows.

        Parts that decay alike are summed first, so that the work does not multiply by the number of times.
        """
        decays = np.unique(self.motion.decay)
        alike = np.stack([design.toarray() * (self.motion.decay == decay) for decay in decays])
        left = np.exp(-np.outer(time, decays))
        gain = self.gain @ alike.mT
        means = alike @ self.start.mean + _running(np.einsum("anr,n->nar", gain, self.surprise))[seen]
        learned = _running(np.einsum("anr,bnr->nabr", gain, gain))[seen]
        covariances = np.einsum("arp,brp->abr", alike @ self.start.covariance, alike) - learned
        gained = _gained(alike**2 @ self.motion.drift, decays[:, None], time[:, None, None])
        variance = np.einsum("ta,tb,tabr->tr", left, left, covariances) + np.vecmat(left**2, gained)
        return np.vecmat(left, means), variance


def _running(steps: Floats) -> Floats:
    return np.cumulative_sum(steps, axis=0, include_initial=True)


def run_filter(start: Belief, motion: Motion, readings: Readings, observed: Floats) -> Run:
    """`observed` are the `readings`, in order of time, each with independent noise of variance one."""
    design, gained = readings.undecayed(motion)
    cross_covariance = design @ start.covariance + gained.toarray()
    # Right on and below the diagonal, where a row is no earlier than its column. Cholesky reads no more.
    covariance = design @ cross_covariance.T + np.eye(len(observed))
    root = cholesky(covariance, lower=True, check_finite=False)
    unexpected = np.column_stack([cross_covariance, observed - design @ start.mean])
    solved = solve_triangular(root, unexpected, lower=True, check_finite=False)
    return Run(start, motion, solved[:, :-1], solved[:, -1])
