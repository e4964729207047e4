"""The measurement step of a Kalman filter (Kalman, 1960), for all of a day's observations at once."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.linalg.blas import dtrsm
from scipy.linalg.lapack import dpotrf

from ranking_core.leagues.evidence import Floats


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
    mean: Floats, variance: Floats, design: Floats, observed: Floats, noise_variance: Floats
) -> tuple[Floats, Floats]:
    """The means and variances of quantities that do not drift, after no observation, then one, then two.

    They start independent. One Cholesky factor gives every step of the filter, since each of its rows
    depends only on the observations up to its own.
    """
    scaled = design * np.sqrt(variance)
    surprise_covariance = scaled @ scaled.T
    surprise_covariance.flat[:: len(observed) + 1] += noise_variance
    root = cholesky(surprise_covariance, lower=True, overwrite_a=True)
    gain = solve_triangular(root, design * variance, lower=True)
    surprise = solve_triangular(root, observed - design @ mean, lower=True)
    return (
        np.vstack([mean, gain * surprise[:, None]]).cumsum(axis=0),
        np.vstack([variance, -(gain**2)]).cumsum(axis=0),
    )
