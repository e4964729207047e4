"""Plays a season to its end many times, a chunk at a time."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ranking_core.errors import InputError
from ranking_core.simulation.arrays import Floats, Ints
from ranking_core.simulation.chance import mirrored_normals
from ranking_core.simulation.postseason.bracket import stage_days
from ranking_core.simulation.postseason.play import Bracket, Postseason
from ranking_core.simulation.postseason.series import game_edges
from ranking_core.simulation.regular import Regular, play_regular_season
from ranking_core.simulation.situation import Coming, Situation
from ranking_core.simulation.strengths import Dynamics, Strengths
from ranking_core.simulation.tiebreakers import STEP_NAMES, places

MOST_SEASONS = 10_000_000
CHUNK_SEASONS = 4_000
"""Enough to spread Python's overhead, and few enough for a chunk's games to stay in the cache."""
UNSCHEDULED_CHUNK_SEASONS = 1_250
"""A chunk's seasons share one pairing of the games that have none yet, so then it takes more chunks."""
TUNED = Dynamics()


class World(NamedTuple):
    """All that a simulation starts from."""

    situation: Situation
    strengths: Strengths
    results: Mapping[Coming, bool] = {}
    """Games whose result is supposed, with whether the host wins."""
    dynamics: Dynamics = TUNED


class Chunk(NamedTuple):
    regular: Regular
    bracket: Bracket


def check_seasons(seasons: int) -> None:
    if not 1 <= seasons <= MOST_SEASONS:
        raise InputError(f"Simulate between 1 and {MOST_SEASONS:,} seasons, not {seasons:,}.")


def play(world: World, seasons: int, seed: int = 0) -> Iterator[Chunk]:
    """With one situation and one seed, each game has the same luck, whatever the strengths and results."""
    check_seasons(seasons)
    situation, strengths, supposed, dynamics = world
    random, edges = np.random.default_rng(seed), game_edges(situation, strengths, supposed)
    later_days = (situation.days_to_last_game + stage_days(situation.layout.rules)).clip(min=0)
    final_place = _final_places(situation)
    most = UNSCHEDULED_CHUNK_SEASONS if np.count_nonzero(situation.unscheduled) > 1 else CHUNK_SEASONS
    for done in range(0, seasons, most):
        size = min(most, seasons - done)
        regular = play_regular_season(random, situation, strengths, supposed, dynamics, later_days, size)
        lots: Floats = mirrored_normals(random, regular.results.wins.shape)
        if final_place is None:
            place = places(situation.layout, regular.results, lots).place
        else:
            place = final_place.repeat(size, axis=1)
        postseason = Postseason(random, situation, regular.results, place, regular.later_surprise, edges)
        yield Chunk(regular, postseason.play())


def _final_places(situation: Situation) -> Ints | None:
    """Once no game is left and no lots are needed, every season has the same."""
    if not situation.is_regular_over:
        return None
    final = places(situation.layout, situation.played, np.zeros(situation.played.wins.shape))
    return None if (final.settled_by == STEP_NAMES.index("draw")).any() else final.place
