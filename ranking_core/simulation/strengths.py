"""How strong the teams will be, in points: known roughly today, and less well with each day ahead."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from ranking_core.simulation.arrays import Floats, Ints

_LEVELS = 2**16
_NORMAL_QUANTILES = ndtri((np.arange(_LEVELS) + 0.5) / _LEVELS).astype(np.float32)


class Strengths(NamedTuple):
    """Today's ratings, as arrays over teams, and how a game follows from them."""

    rating: Floats
    """With today's absences."""
    full_strength_rating: Floats
    rating_sd: Floats
    home_advantage: Floats
    postseason_home_advantage: Floats
    game_sd: float
    """Of a game's margin, when both strengths are known."""


@dataclass(frozen=True)
class Dynamics:
    """What a rating says about later months. `python -m benchmarks.season_tuning` fits these."""

    least_sd: float = 2.07
    """A floor under `rating_sd`, which a fit to single games pins down poorly."""
    drift_sd: float = 0.06
    """Points of random walk in a day."""
    absence_half_life_days: float = 41.0
    kept_per_100_days: float = 0.84
    """The share of a rating that is expected to show in a regular-season game 100 days on."""

    def expected(self, strengths: Strengths, days_ahead: Ints) -> Floats:
        """Days by teams, in the regular season."""
        kept = self.kept_per_100_days ** (days_ahead[:, None] / 100)
        expected: Floats = kept * (strengths.full_strength_rating - self._missing(strengths, days_ahead))
        return expected

    def expected_in_postseason(self, strengths: Strengths, days_ahead: Ints, has_begun: bool) -> Floats:
        """Days by teams. Absences count only once it has begun: just before it, most are stars at rest."""
        return strengths.full_strength_rating - has_begun * self._missing(strengths, days_ahead)

    def _missing(self, strengths: Strengths, days_ahead: Ints) -> Floats:
        still_out = 0.5 ** (days_ahead[:, None] / self.absence_half_life_days)
        missing: Floats = still_out * (strengths.full_strength_rating - strengths.rating)
        return missing

    def surprises(self, random: np.random.Generator, sd_today: Floats, days: Floats, seasons: int) -> Floats:
        """How far each team is from its expected strength: ascending `days` by teams by seasons."""
        variance = np.diff(days, prepend=0)[:, None] * self.drift_sd**2 + np.zeros(len(sd_today))
        variance[0] += sd_today**2
        walk = normals(random, (*variance.shape, seasons))
        walk *= np.sqrt(variance, dtype=np.float32)[..., None]
        for step in range(1, len(walk)):  # Several times as fast as cumsum along the first axis.
            walk[step] += walk[step - 1]
        return walk


def normals(random: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """Standard normals from 16 random bits each, at a third of the cost of `standard_normal`.

    They take 65,536 equally likely values, so any chance that they decide is right to 1 in 131,072.
    """
    size = int(np.prod(shape))
    bits = random.bit_generator.random_raw(-(-size // 4)).view(np.uint16)[:size]
    return _NORMAL_QUANTILES.take(bits, mode="wrap").reshape(shape)
