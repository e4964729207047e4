"""The simulation's random numbers, and the normal curve."""

from functools import cache
from math import prod

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import ndtri

from ranking_core.simulation.arrays import Floats

POOL = 2**18
"""Equally likely values, so any chance that a draw decides is right to 1 in 500,000."""


def normals(random: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """Standard normals. Each row is its own stretch of one shuffled pool, which costs only a copy."""
    *rows, seasons = shape
    starts = random.choice(POOL, prod(rows), replace=False)
    return sliding_window_view(_pool(), seasons)[starts].reshape(shape)


def mirrored(half: Floats, seasons: int) -> Floats:
    """Luck for that many seasons, from half as many: the second half has the opposite of the first's.

    Where one season of a pair is lucky the other is not, so their errors partly cancel (antithetic sampling).
    """
    return np.concatenate([half, -half[..., : seasons // 2]], axis=-1)


def half_of(seasons: int) -> int:
    return -(-seasons // 2)


def mirrored_normals(random: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    return mirrored(normals(random, (*shape[:-1], half_of(shape[-1]))), shape[-1])


def normal_cdf(values: Floats) -> Floats:
    """Page's (1977) approximation: within 0.0002, exact at either infinity, and a tenth of the cost."""
    curve = values * values
    curve *= 0.0356774
    curve += 0.7978846
    curve *= values
    np.tanh(curve, out=curve)
    curve += 1
    curve *= 0.5
    return curve


@cache
def _pool() -> Floats:
    """Twice over, so that a stretch can begin anywhere."""
    quantiles = ndtri((np.arange(POOL) + 0.5) / POOL).astype(np.float32)
    return np.tile(np.random.default_rng(0).permutation(quantiles), 2)
