"""How strong the teams will be, in points: known roughly today, and less well with each day ahead."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from ranking_core.season.arrays import Floats, Ints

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
    """What a rating says about later months. `python -m benchmarks.season_accuracy --tune` fits these."""

    unseen_sd: float = 1.0
    """Points of error that `rating_sd` leaves out, because it hardly shows in a forecast of one game."""
    opening_sd: float = 1.5
    """More of the same before the first game. Its variance halves by a team's tenth."""
    drift_sd: float = 0.2
    """Points of random walk in a day."""
    absence_half_life_days: float = 30.0
    kept_per_100_days: float = 1.0
    """The share of a rating that is expected to be left 100 days on."""
    postseason_stretch: float = 1.0
    """How much more a gap in strength counts after the regular season."""

    def expected(self, strengths: Strengths, days_ahead: Ints) -> Floats:
        """Days by teams."""
        days = days_ahead[:, None]
        missing = strengths.full_strength_rating - strengths.rating
        rating = strengths.full_strength_rating - missing * 0.5 ** (days / self.absence_half_life_days)
        expected: Floats = rating * self.kept_per_100_days ** (days / 100)
        return expected

    def sd_today(self, strengths: Strengths, games_played: Ints) -> Floats:
        opening_variance = self.opening_sd**2 * 0.5 ** (games_played / 10)
        sd: Floats = np.sqrt(strengths.rating_sd**2 + self.unseen_sd**2 + opening_variance)
        return sd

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
