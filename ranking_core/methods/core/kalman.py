"""The measurement step of a Kalman filter (Kalman, 1960), for all of a day's observations at once."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky
from scipy.linalg.blas import dgemm, dtrsm
from scipy.linalg.lapack import dpotrf
from scipy.sparse import csr_array

from ranking_core.leagues.evidence import Floats, Ints

BATCH = 100
"""Observations at a time, for speed alone."""


class Belief(NamedTuple):
    """A Gaussian over some hidden quantities, such as the teams' strengths."""

    mean: Floats
    covariance: Floats


class Update(NamedTuple):
    belief: Belief
    surprise: Floats
    """How far each observation fell from its forecast given those before it, in units of `sd`."""
    sd: Floats
    """Of each of those forecasts."""


def observe(belief: Belief, design: Floats, observed: Floats, noise_variance: Floats | float) -> Belief:
    """The belief after seeing `observed`, which is `design @ hidden` plus independent Gaussian noise.

    `design` has a row per observation. The belief given is left as it was.
    """
    return update(belief, design, observed, noise_variance).belief if len(observed) else belief


def update(belief: Belief, design: Floats, observed: Floats, noise_variance: Floats | float) -> Update:
    """As `observe`, for one observation or more, with what their likelihood is made of.

    LAPACK is called directly because at these sizes SciPy's checks take longer than the solution.
    """
    cross_covariance = design @ belief.covariance
    surprise_covariance = cross_covariance @ design.T
    surprise_covariance.flat[:: len(observed) + 1] += noise_variance
    root, failure = dpotrf(surprise_covariance, lower=True)
    if failure:
        raise ArithmeticError("The observations' covariance is not positive definite: is a variance zero?")
    gain = dtrsm(1.0, root, cross_covariance, lower=True)
    surprise = dtrsm(1.0, root, (observed - design @ belief.mean)[:, None], lower=True)[:, 0]
    after = Belief(belief.mean + surprise @ gain, belief.covariance - gain.T @ gain)
    return Update(after, surprise, root.diagonal())


def running_regression(
    mean: Floats, variance: Floats, design: csr_array, observed: Floats, noise_variance: Floats, counts: Ints
) -> tuple[Floats, Floats]:
    """The means and variances of quantities that do not drift, after each of some `counts` of observations.

    They start independent. One Cholesky factor gives every step within a batch of observations, since each
    of its rows depends only on those up to its own.
    """
    covariance = np.diag(variance)
    means, variances = np.tile(mean, (len(counts), 1)), np.tile(variance, (len(counts), 1))
    for start in range(0, len(observed), BATCH):
        batch = slice(start, start + BATCH)
        cross_covariance = design[batch] @ covariance
        root = cholesky(design[batch] @ cross_covariance.T + np.diag(noise_variance[batch]), lower=True)
        gain = dtrsm(1.0, root, cross_covariance, lower=True)
        surprise = dtrsm(1.0, root, (observed[batch] - design[batch] @ mean)[:, None], lower=True)[:, 0]
        is_within = (counts > start) & (counts < start + len(gain))
        is_seen = np.arange(start, start + len(gain)) < counts[is_within, None]
        means[is_within] = mean + (is_seen * surprise) @ gain
        variances[is_within] = covariance.diagonal() - is_seen @ gain**2
        mean = mean + surprise @ gain
        covariance = dgemm(-1.0, gain, gain, beta=1.0, c=covariance.T, trans_a=1, overwrite_c=1).T
        is_after = counts >= start + len(gain)
        means[is_after], variances[is_after] = mean, covariance.diagonal()
    return means, variances
