"""Random numbers that depend only on what they are for, so any year can be made without the others."""

import zlib

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Booleans = NDArray[np.bool_]


def generator(seed: int, purpose: str, number: int) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(purpose.encode()), abs(number)])


def lasting_form(seed: int, purpose: str, year: int, teams: int, persistence: float) -> Floats:
    """A standard normal value per team, whose correlation with last year's is `persistence`."""
    weights = persistence ** np.arange(12, dtype=float)
    shocks = np.array([generator(seed, purpose, year - lag).normal(size=teams) for lag in range(12)])
    form: Floats = weights @ shocks / np.linalg.norm(weights)
    return form
