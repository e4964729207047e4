"""Turns simulated seasons into chances, keeping only counts."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from ranking_core.simulation.arrays import Floats, Ints
from ranking_core.simulation.importance import Importance, Stakes
from ranking_core.simulation.postseason.play import NOBODY, Bracket
from ranking_core.simulation.simulation import TUNED, Chunk, World, play
from ranking_core.simulation.situation import MOST_GAMES, Coming, Situation
from ranking_core.simulation.strengths import Dynamics, Strengths

BRACKET_DAYS = 14
"""Pairings are counted from this long before the regular season's last game."""


class Pairings(NamedTuple):
    """Shares of the seasons. The arrays begin with rounds (the play-in first) by higher by lower seeds."""

    meets: Floats
    endings: Floats
    """Then by whether the lower seed wins, and by the loser's wins."""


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


class Forecast(NamedTuple):
    odds: Odds
    pairings: Pairings | None
    stakes: Mapping[Coming, Stakes]


def simulate(
    situation: Situation, strengths: Strengths, seasons: int, dynamics: Dynamics = TUNED, seed: int = 0
) -> Odds:
    """The same arguments give the same odds."""
    chunks = play(World(situation, strengths, dynamics=dynamics), seasons, seed)
    totals: list[Floats] = reduce(add_counts, map(count_teams, chunks), [])
    return Odds(*(total / seasons for total in totals))


def forecast(world: World, seasons: int, seed: int = 0) -> Forecast:
    """The odds of `simulate`, with the pairings and each game's importance from the same seasons."""
    has_bracket, importance = world.situation.days_to_last_game <= BRACKET_DAYS, Importance(world.situation)
    teams: list[Floats] = []
    pairs: list[Floats] = []
    for chunk in play(world, seasons, seed):
        teams = add_counts(teams, count_teams(chunk))
        pairs = add_counts(pairs, _count_pairs(chunk.bracket) if has_bracket else [])
        importance.add(chunk)
    pairings = Pairings(*(total / seasons for total in pairs)) if has_bracket else None
    return Forecast(Odds(*(total / seasons for total in teams)), pairings, importance.stakes())


def count_teams(chunk: Chunk) -> list[Floats]:
    """In the order of `Odds`."""
    bracket, wins = chunk.bracket, chunk.regular.results.wins
    teams, positions = len(wins), bracket.by_place.shape[1]
    position = np.arange(positions)[:, None]
    reached = [np.bincount(alive.ravel(), minlength=teams) for alive in bracket.rounds[:-1]]
    return [
        _count(np.arange(teams)[:, None], wins, teams, MOST_GAMES + 1),
        _count(bracket.by_place, position, teams, positions),
        _count(bracket.by_seed, position, teams, positions),
        np.column_stack([*reached, bracket.title.sum(axis=1, dtype=float)]),
    ]


def add_counts(totals: list[Floats], counts: list[Floats]) -> list[Floats]:
    return [total + count for total, count in zip(totals, counts, strict=True)] if totals else counts


def _count(team: Ints, value: Ints, teams: int, values: int) -> Floats:
    """Teams by values. The first row of the count is `NOBODY`'s, and is dropped."""
    cells = (team - NOBODY) * values + value
    return np.bincount(cells.ravel(), minlength=(teams + 1) * values).reshape(-1, values)[1:].astype(float)


def _count_pairs(bracket: Bracket) -> list[Floats]:
    """In the order of `Pairings`. A series adds its chance of each ending, which is steadier than a draw."""
    teams, longest = len(bracket.title), max(len(series.games) for series in bracket.series)
    meets = np.zeros((len(bracket.rounds), teams, teams))
    endings = np.zeros((*meets.shape, 2, longest // 2 + 1))
    for series in bracket.series:
        pair = (series.higher * teams + series.lower).ravel()
        meets[series.round] += np.bincount(pair, minlength=teams**2).reshape(teams, teams)
        for (won, lost), chance in series.endings.items():
            total = np.bincount(pair, chance.ravel(), teams**2).reshape(teams, teams)
            endings[series.round, :, :, int(lost > won), min(won, lost)] += total
    return [meets, endings]
