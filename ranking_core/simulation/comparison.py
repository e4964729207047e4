"""Plays two versions of a season on the same luck, until their differences are known well enough."""

from typing import NamedTuple

import numpy as np

from ranking_core.simulation.arrays import Floats
from ranking_core.simulation.odds import Odds, add_counts, count_teams
from ranking_core.simulation.simulation import World, play

STANDARD_ERROR = 0.002
"""Of any team's change in its chance of the playoffs, or of the title."""
MOST_SEASONS = 250_000
"""Enough for that, however large the change."""


class Comparison(NamedTuple):
    baseline: Odds
    supposed: Odds
    seasons: int
    errors: Floats
    """The standard errors of the changes: the playoffs and the title, by teams."""


def compare(baseline: World, supposed: World, seasons: int | None = None, seed: int = 0) -> Comparison:
    """Without `seasons`, it plays as many as `STANDARD_ERROR` takes."""
    before: list[Floats] = []
    after: list[Floats] = []
    moments: list[Floats] = []
    played = pairs = 0
    for one, other in zip(
        *(play(w, seasons or MOST_SEASONS, seed) for w in (baseline, supposed)), strict=True
    ):
        before, after = add_counts(before, count_teams(one)), add_counts(after, count_teams(other))
        change = np.stack(
            [other.bracket.playoffs - one.bracket.playoffs, other.bracket.title - one.bracket.title]
        )
        half = change.shape[-1] // 2
        # A season and its mirror are not independent, so each pair is one sample.
        samples = (change[..., :half] + change[..., change.shape[-1] - half :]) / 2
        moments = add_counts(moments, [samples.sum(axis=-1), np.square(samples).sum(axis=-1)])
        played, pairs = played + change.shape[-1], pairs + half
        count = max(pairs, 1)
        errors = np.sqrt((moments[1] / count - (moments[0] / count) ** 2).clip(0) / count)
        if not seasons and errors.max() < STANDARD_ERROR:
            break
    first, second = (Odds(*(total / played for total in totals)) for totals in (before, after))
    return Comparison(first, second, played, errors)
