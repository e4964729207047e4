"""Plays the play-in and the playoffs, on from whatever has been played of them."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ranking_core.simulation.arrays import Bools, Floats, Ints, Results, win_share
from ranking_core.simulation.bracket import play_in_openers, playoff_openers
from ranking_core.simulation.real_pairings import as_really_seeded, pair_as_really_paired
from ranking_core.simulation.situation import Situation, Stage
from ranking_core.simulation.strengths import normals

NOBODY = -1
"""Fills the last places of the smaller conference."""


class Bracket(NamedTuple):
    """Teams, in arrays whose last axis is seasons."""

    by_place: Ints
    """Groups by places, before the play-in."""
    by_seed: Ints
    """The same after it: the seeds, then the others by place."""
    rounds: list[Ints]
    """The teams still in at each round, and last the champion."""


@dataclass(frozen=True)
class Postseason:
    """Strengths and home advantage are in standard deviations of a game."""

    random: np.random.Generator
    situation: Situation
    results: Results
    place: Ints
    strength: Floats
    """The play-in and each round, by teams by seasons."""
    home_advantage: Floats
    """By team."""

    def play(self) -> Bracket:
        situation = self.situation
        group, rules = situation.layout.group, situation.layout.rules
        sizes = np.bincount(group)
        by_place = np.full((len(sizes), sizes.max(), len(self.seasons)), NOBODY)
        by_place[group[:, None], self.place, self.seasons] = np.arange(len(group))[:, None]
        by_seed = by_place
        if rules.has_play_in:
            by_place = as_really_seeded(situation, by_place, situation.play_in, play_in_openers(rules))
            by_seed = self._play_in(by_place)
        by_seed = as_really_seeded(situation, by_seed, situation.playoffs, playoff_openers(rules))
        return Bracket(by_place, by_seed, self._playoffs(by_seed))

    @property
    def seasons(self) -> Ints:
        return np.arange(self.place.shape[1])

    def _play_in(self, by_place: Ints) -> Ints:
        cut = self.situation.layout.rules.playoff_teams
        first, second, third, fourth = by_place[:, cut - 2 : cut + 2].swapaxes(0, 1)
        winners = partial(self._winners, stage=self.situation.play_in, courts="H", strength=self.strength[0])
        through = winners(first, second)
        second_chance = np.where(through == first, second, first)
        last_seed = winners(second_chance, winners(third, fourth))
        by_seed = by_place.copy()
        by_seed[:, cut - 2], by_seed[:, cut - 1] = through, last_seed
        by_seed[:, cut] = np.where(last_seed == second_chance, third, second_chance)
        by_seed[:, cut + 1] = np.where(last_seed == fourth, third, fourth)
        return by_seed

    def _playoffs(self, by_seed: Ints) -> list[Ints]:
        """The field of each round, and last the champion. Real series may move seeds in `by_seed`."""
        rules, playoffs = self.situation.layout.rules, self.situation.playoffs
        fields = [by_seed[:, : rules.playoff_teams].reshape(-1, len(self.seasons)).copy()]
        real_series: list[tuple[int, int]] = []
        for this_round, strength in zip(self.situation.rounds, self.strength[1:], strict=True):
            field = self._reseeded(fields[-1], by_seed) if rules.reseeds else fields[-1].copy()
            real_series += pair_as_really_paired(
                self.situation, field, this_round, real_series, [by_seed, *fields]
            )
            better, worse = this_round.pairs.T
            one, other = field[better], field[worse]
            crosses_over = len(by_seed) > 1 and this_round.size == 2
            is_one_higher = self._is_higher_seed(one, other, this_round.courts, crosses_over)
            higher, lower = np.where(is_one_higher, one, other), np.where(is_one_higher, other, one)
            field[better] = self._winners(higher, lower, playoffs, this_round.courts, strength)
            fields.append(np.delete(field, worse, axis=0))
        return fields

    def _reseeded(self, field: Ints, by_seed: Ints) -> Ints:
        order = by_seed.reshape(-1, len(self.seasons))
        position = np.empty((len(self.place) + 1, len(self.seasons)), int)  # The last row is `NOBODY`'s.
        position[order, self.seasons] = np.arange(len(order))[:, None]
        return np.take_along_axis(order, np.sort(position[field, self.seasons], axis=0), axis=0)

    def _winners(self, higher: Ints, lower: Ints, stage: Stage, courts: str, strength: Floats) -> Ints:
        """Playing out every game of a series finds the same winner as stopping once it is decided."""
        won, lost = stage.wins_over[higher, lower], stage.wins_over[lower, higher]
        margins = normals(self.random, (len(courts), *higher.shape))
        margins += strength[higher, self.seasons] - strength[lower, self.seasons]
        advantage = {"H": self.home_advantage[higher], "A": -self.home_advantage[lower], "N": np.float32(0)}
        for margin, court in zip(margins, courts, strict=True):
            margin += advantage[court]
        is_unplayed = np.arange(len(courts), dtype=np.int8)[:, None, None] >= won + lost
        wins = won + ((margins > 0) & is_unplayed).sum(axis=0, dtype=np.int8)
        return np.where(wins > len(courts) // 2, higher, lower)

    def _is_higher_seed(self, one: Ints, other: Ints, courts: str, crosses_over: bool) -> Bools:
        """As the real game 1 shows, else by the better record, else by the tiebreakers."""
        hosted_first, record = self.situation.playoffs.hosted_first, self.results.record
        host_is_higher = {"H": 1, "A": -1, "N": 0}[courts[0]]
        leads: list[Ints | Floats] = [
            host_is_higher * (hosted_first[one, other].astype(np.int8) - hosted_first[other, one]),
            record[one, self.seasons] - record[other, self.seasons],
        ]
        if crosses_over:
            wins_over = self.results.wins_over
            leads += [
                wins_over[one, other, self.seasons] - wins_over[other, one, self.seasons],
                self._record_against_other_conference(one) - self._record_against_other_conference(other),
                normals(self.random, one.shape),
            ]
        else:
            leads.append(self.place[other, self.seasons] - self.place[one, self.seasons])
        is_higher: Bools = np.select([lead != 0 for lead in leads], [lead > 0 for lead in leads], False)
        return is_higher

    def _record_against_other_conference(self, team: Ints) -> Floats:
        conference = self.situation.layout.conference
        is_opponent = conference != conference[team][..., None]
        wins = (self.results.wins_over[team, :, self.seasons] * is_opponent).sum(axis=-1)
        return win_share(wins, (self.results.meetings[team] * is_opponent).sum(axis=-1))
