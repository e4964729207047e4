"""How strong the teams will be, in points: known roughly today, and less well with each day ahead."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ranking_core.simulation.arrays import Floats, Ints
from ranking_core.simulation.chance import normals


class Strengths(NamedTuple):
    """What is known today, as arrays over teams, and how a game follows from it."""

    outlook: Floats
    """Days ahead by teams: the expected rating, as absences end. The last row stands for any later day."""
    rating_sd: Floats
    home_advantage: Floats
    postseason_home_advantage: Floats
    game_sd: float
    """Of a game's margin, when both strengths are known."""
    postseason_stretch: float = 1.0
    """How much wider the gaps between ratings are then."""

    def on(self, days_ahead: Ints) -> Floats:
        return self.outlook.take(days_ahead.astype(int), axis=0, mode="clip")


@dataclass(frozen=True)
class Dynamics:
    """What a rating says about later months. `python -m benchmarks.season_tuning` fits these."""

    least_sd: float = 1.57
    """A floor under `rating_sd`, which a fit to single games pins down poorly."""
    drift_sd: float = 0.03
    """Points of random walk in a day."""
    kept_per_100_days: float = 0.86
    """The share of a rating that is expected to show in a regular-season game 100 days on."""

    def expected(self, strengths: Strengths, days_ahead: Ints) -> Floats:
        """Days by teams, in the regular season."""
        kept = self.kept_per_100_days ** (days_ahead[:, None] / 100)
        return kept * strengths.on(days_ahead)

    def surprises(self, random: np.random.Generator, sd_today: Floats, days: Floats, seasons: int) -> Floats:
        """How far each team is from its expected strength: ascending `days` by teams by seasons."""
        variance = np.diff(days, prepend=0)[:, None] * self.drift_sd**2 + np.zeros(len(sd_today))
        variance[0] += sd_today**2
        walk = normals(random, (*variance.shape, seasons))
        walk *= np.sqrt(variance, dtype=np.float32)[..., None]
        for step in range(1, len(walk)):  # Several times as fast as cumsum along the first axis.
            walk[step] += walk[step - 1]
        return walk
