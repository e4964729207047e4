"""The shape of a postseason: who meets whom in each round, where and when. Places and seeds count from 0."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.rules import Rules, SeasonFormat
from ranking_core.simulation.arrays import Ints

PLAY_IN_DAYS = 3
"""From the regular season's last game to the middle of a play-in, unless `round_days` says."""
DAYS_PER_GAME = 2


class Round(NamedTuple):
    """A round's field is the teams still in, group by group, each in the order of its seeds.

    A winner takes the better position of the two, so that the bracket is fixed unless it is sorted again.
    """

    courts: str
    pairs: Ints
    """Series by two positions in the field, the better first. The other positions have a bye."""
    size: int
    """Of the field."""


class Opener(NamedTuple):
    """A series that is the first of its stage for both teams."""

    seeds: tuple[int, int]
    courts: str
    round_number: int


def rounds_of(season_format: SeasonFormat) -> list[Round]:
    rules, groups = season_format.rules, season_format.group_count
    rounds = []
    for courts, (pairs, size) in zip(rules.series, _rounds_in_a_group(rules), strict=False):
        in_each_group = [np.array(pairs) + group * size for group in range(groups)]
        rounds.append(Round(courts, np.concatenate(in_each_group), groups * size))
    if groups > 1:
        rounds.append(Round(rules.series[-1], np.array([(0, 1)]), groups))
    return rounds


def playoff_openers(rules: Rules) -> list[Opener]:
    """Those of one group, round by round."""
    openers, yet_to_play = [], rules.playoff_teams
    for number, (pairs, _) in enumerate(_rounds_in_a_group(rules)):
        openers += [Opener(pair, rules.series[number], number) for pair in pairs if max(pair) < yet_to_play]
        yet_to_play = min(map(min, pairs))
    return openers


def play_in_openers(rules: Rules) -> list[Opener]:
    """The two places above the cut meet, and so do the two below it."""
    cut = rules.playoff_teams
    return [Opener((place, place + 1), "H", 0) for place in (cut - 2, cut) if rules.has_play_in]


def stage_days(rules: Rules) -> Ints:
    """From the regular season's last game to the middle of the play-in, and of each round.

    A season without a play-in keeps a day for it, so that a round has the same index in every format.
    """
    if not rules.round_days:
        lengths = np.array([DAYS_PER_GAME * len(courts) + 1 for courts in rules.series])
        start = 2 * PLAY_IN_DAYS if rules.has_play_in else DAYS_PER_GAME
        return np.array([PLAY_IN_DAYS, *(start + lengths.cumsum() - lengths // 2)])
    if rules.has_play_in:
        return np.array(rules.round_days)
    return np.array([min(PLAY_IN_DAYS, rules.round_days[0]), *rules.round_days])


def _rounds_in_a_group(rules: Rules) -> list[tuple[list[tuple[int, int]], int]]:
    """Each round's pairs, from the top of the bracket down, and the size of its field.

    It is built back from the winner: each series is the best seed that plays against the worst.
    """
    sizes = [rules.playoff_teams]
    while sizes[-1] > 1:
        waiting = sum(byes >= len(sizes) for byes in rules.byes)
        sizes.append((sizes[-1] + waiting) // 2)
    rounds, bracket = [], [0]
    for size in reversed(sizes[:-1]):
        waiting = 2 * len(bracket) - size
        lines = [(seed,) if seed < waiting else (seed, size + waiting - 1 - seed) for seed in bracket]
        rounds.append(([line for line in lines if len(line) == 2], size))
        bracket = [seed for line in lines for seed in line]
    return rounds[::-1]
