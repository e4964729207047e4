"""Plays a season to its end many times, a chunk at a time, and keeps only counts."""

from typing import NamedTuple

import numpy as np

from ranking_core.errors import InputError
from ranking_core.simulation.arrays import Floats, Ints, Results
from ranking_core.simulation.bracket import stage_days
from ranking_core.simulation.postseason import NOBODY, Postseason
from ranking_core.simulation.regular import full_schedule, results_after
from ranking_core.simulation.situation import MOST_GAMES, Situation
from ranking_core.simulation.strengths import Dynamics, Strengths, normals
from ranking_core.simulation.tiebreakers import places

MOST_SEASONS = 10_000_000
CHUNK_SEASONS = 1_250
"""Enough to spread Python's overhead, and few enough for a chunk's games to stay in the cache."""
STEP_DAYS = 14
"""Strengths drift once in this many days."""
TUNED = Dynamics()


class Odds(NamedTuple):
    """Shares of the simulated seasons, with a row per team."""

    wins: Floats
    """By the regular season's win total."""
    place: Floats
    """By place in the seeding group, before the play-in."""
    seed: Floats
    """By seed after the play-in. The teams that miss the playoffs follow in order of place."""
    rounds: Floats
    """Of reaching each round of the playoffs, with a bye or without, and last of the title."""


def check_seasons(seasons: int) -> None:
    if not 1 <= seasons <= MOST_SEASONS:
        raise InputError(f"Simulate between 1 and {MOST_SEASONS:,} seasons, not {seasons:,}.")


def simulate(
    situation: Situation, strengths: Strengths, seasons: int, dynamics: Dynamics = TUNED, seed: int = 0
) -> Odds:
    """The same arguments give the same odds."""
    check_seasons(seasons)
    random = np.random.default_rng(seed)
    sizes = [min(CHUNK_SEASONS, seasons - done) for done in range(0, seasons, CHUNK_SEASONS)]
    totals = _count_chunk(random, situation, strengths, dynamics, sizes[0])
    for size in sizes[1:]:
        for total, counts in zip(
            totals, _count_chunk(random, situation, strengths, dynamics, size), strict=True
        ):
            total += counts
    return Odds(*(total / seasons for total in totals))


def _count_chunk(
    random: np.random.Generator, situation: Situation, strengths: Strengths, dynamics: Dynamics, seasons: int
) -> list[Ints]:
    results, postseason_strength = _play_regular_season(random, situation, strengths, dynamics, seasons)
    place = places(situation.layout, results, lots=normals(random, results.wins.shape)).place
    home_advantage = (strengths.postseason_home_advantage / strengths.game_sd).astype(np.float32)
    bracket = Postseason(random, situation, results, place, postseason_strength, home_advantage).play()

    teams, positions = len(place), bracket.by_place.shape[1]
    position = np.arange(positions)[:, None]
    return [
        _count(np.arange(teams)[:, None], results.wins, teams, MOST_GAMES + 1),
        _count(bracket.by_place, position, teams, positions),
        _count(bracket.by_seed, position, teams, positions),
        np.column_stack([np.bincount(alive.ravel(), minlength=teams) for alive in bracket.rounds]),
    ]


def _count(team: Ints, value: Ints, teams: int, values: int) -> Ints:
    """Teams by values. The first row of the count is `NOBODY`'s, and is dropped."""
    cells = (team - NOBODY) * values + value
    return np.bincount(cells.ravel(), minlength=(teams + 1) * values).reshape(-1, values)[1:]


def _play_regular_season(
    random: np.random.Generator, situation: Situation, strengths: Strengths, dynamics: Dynamics, seasons: int
) -> tuple[Results, Floats]:
    """The results, and the strengths that teams take into each stage of the postseason.

    The arrays of games by seasons are most of the work. They are float32, changed in place, and in
    standard deviations of a game, so that the noise needs no scaling.
    """
    schedule = full_schedule(random, situation)
    step = np.unique(schedule.days_ahead // STEP_DAYS, return_inverse=True)[1]
    step_days = np.bincount(step, schedule.days_ahead) / np.bincount(step)
    later_days = (situation.days_to_last_game + stage_days(situation.layout.rules)).clip(min=0)
    sd_today = strengths.rating_sd.clip(min=dynamics.least_sd)
    surprise = dynamics.surprises(random, sd_today, np.r_[step_days, later_days], seasons)
    surprise /= strengths.game_sd

    expected, game = dynamics.expected(strengths, schedule.days_ahead), np.arange(len(step))
    edge = expected[game, schedule.home] - expected[game, schedule.away]
    edge += strengths.home_advantage[schedule.home] * ~schedule.is_neutral
    margin = normals(random, (len(step), seasons))
    margin += (edge / strengths.game_sd).astype(np.float32)[:, None]
    margin += surprise[step, schedule.home]
    margin -= surprise[step, schedule.away]
    margin *= strengths.game_sd

    later = strengths.on(later_days)
    postseason_strength = (
        surprise[len(step_days) :] + (later / strengths.game_sd).astype(np.float32)[..., None]
    )
    return results_after(situation, schedule, margin), postseason_strength
