"""Plays the play-in and the playoffs, on from whatever has been played of them."""

import dataclasses
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranking_core.simulation.arrays import Bools, Floats, Ints, Results, win_share
from ranking_core.simulation.chance import mirrored_normals, normal_cdf
from ranking_core.simulation.postseason.bracket import play_in_openers, playoff_openers
from ranking_core.simulation.postseason.real_pairings import as_really_seeded, pair_as_really_paired
from ranking_core.simulation.postseason.series import Series, endings_of, win_chance
from ranking_core.simulation.situation import Situation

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
    series: list[Series]
    playoffs: Floats
    """By teams: 1 for those that are seeded."""
    title: Floats
    """By teams: each finalist's chance in the final, which is steadier than who happened to win it."""


@dataclasses.dataclass(frozen=True)
class Postseason:
    """Surprises and edges are in standard deviations of a game."""

    random: np.random.Generator
    situation: Situation
    results: Results
    place: Ints
    surprise: Floats
    """The play-in and each round, by teams by seasons."""
    edges: list[Floats]
    """As `game_edges` gives them."""
    _series: list[Series] = dataclasses.field(default_factory=list)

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
        rounds = self._playoffs(by_seed)
        playoffs, title = np.zeros((2, *self.place.shape), np.float32)
        final = self._series[-1]
        chance = win_chance(final.endings)
        playoffs[rounds[0], self.seasons] = 1
        title[final.higher, self.seasons], title[final.lower, self.seasons] = chance, 1 - chance
        return Bracket(by_place, by_seed, rounds, self._series, playoffs, title)

    @cached_property
    def seasons(self) -> Ints:
        return np.arange(self.place.shape[1])

    def _play_in(self, by_place: Ints) -> Ints:
        cut = self.situation.layout.rules.playoff_teams
        first, second, third, fourth = by_place[:, cut - 2 : cut + 2].swapaxes(0, 1)
        through = self._winners(0, first, second)
        second_chance = np.where(through == first, second, first)
        last_seed = self._winners(0, second_chance, self._winners(0, third, fourth))
        by_seed = by_place.copy()
        by_seed[:, cut - 2], by_seed[:, cut - 1] = through, last_seed
        by_seed[:, cut] = np.where(last_seed == second_chance, third, second_chance)
        by_seed[:, cut + 1] = np.where(last_seed == fourth, third, fourth)
        return by_seed

    def _playoffs(self, by_seed: Ints) -> list[Ints]:
        """The field of each round, and last the champion. Real series may move seeds in `by_seed`."""
        rules = self.situation.layout.rules
        fields = [by_seed[:, : rules.playoff_teams].reshape(-1, len(self.seasons)).copy()]
        real_series: list[tuple[int, int]] = []
        for number, this_round in enumerate(self.situation.rounds, 1):
            field = self._reseeded(fields[-1], by_seed) if rules.reseeds else fields[-1].copy()
            real_series += pair_as_really_paired(
                self.situation, field, this_round, real_series, [by_seed, *fields]
            )
            better, worse = this_round.pairs.T
            one, other = field[better], field[worse]
            crosses_over = len(by_seed) > 1 and this_round.size == 2
            is_one_higher = self._is_higher_seed(one, other, this_round.courts, crosses_over)
            higher, lower = np.where(is_one_higher, one, other), np.where(is_one_higher, other, one)
            field[better] = self._winners(number, higher, lower)
            fields.append(np.delete(field, worse, axis=0))
        return fields

    def _reseeded(self, field: Ints, by_seed: Ints) -> Ints:
        order = by_seed.reshape(-1, len(self.seasons))
        position = np.empty((len(self.place) + 1, len(self.seasons)), int)  # The last row is `NOBODY`'s.
        position[order, self.seasons] = np.arange(len(order))[:, None]
        return np.take_along_axis(order, np.sort(position[field, self.seasons], axis=0), axis=0)

    def _winners(self, round_number: int, higher: Ints, lower: Ints) -> Ints:
        """Luck goes with a team and not with its seed, so that a what-if which moves it keeps its luck."""
        edges, (teams, seasons) = self.edges[round_number], self.place.shape
        cells = higher * seasons + self.seasons, lower * seasons + self.seasons
        edge = edges.reshape(len(edges), -1).take(higher * teams + lower, axis=1)
        edge += _lead(self.surprise[round_number], cells)
        games = normal_cdf(edge)
        endings = endings_of(games)
        luck = _lead(mirrored_normals(self.random, self.place.shape), cells)
        higher_wins = self._drawn(win_chance(endings), normal_cdf(luck * np.float32(-(0.5**0.5))))
        self._series.append(Series(round_number, higher, lower, games, endings, higher_wins))
        return np.where(higher_wins, higher, lower)

    def _drawn(self, chance: Floats, uniform: Floats) -> Bools:
        """As many seasons as the chances add up to, so that a series' odds and the next round's agree."""
        shortfall = np.where(chance == 1, -2, np.where(chance == 0, 2, uniform - chance))
        counts = chance.sum(axis=1, dtype=float) + self.random.random(len(chance))
        wins = np.ones(chance.shape, bool)
        for row, scores, count in zip(wins, shortfall, counts.astype(int), strict=True):
            if count < len(row):
                row[:] = scores < np.partition(scores, count)[count]
        wins |= chance == 1
        return wins

    def _is_higher_seed(self, one: Ints, other: Ints, courts: str, crosses_over: bool) -> Bools:
        """As the real game 1 shows, else by the better record, else by the tiebreakers."""
        hosted_first, (teams, seasons) = self.situation.playoffs.hosted_first, self.place.shape
        cells = one * seasons + self.seasons, other * seasons + self.seasons
        if crosses_over:
            lead = _lead(self.results.record, cells)
            lots = _lead(mirrored_normals(self.random, self.place.shape), cells)
            tied = np.nonzero(lead == 0)
            lead[tied] = self._tiebreak_lead(one[tied], other[tied], tied[-1], lots[tied])
        else:
            lead = -_lead(self.place, cells)
        if hosted_first.any() and courts[0] != "N":
            real = (hosted_first.astype(np.int8) - hosted_first.T).take(one * teams + other)
            lead = np.where(real, real if courts[0] == "H" else -real, lead)
        is_higher: Bools = lead > 0
        return is_higher

    def _tiebreak_lead(self, one: Ints, other: Ints, season: Ints, lots: Floats) -> Floats:
        """Between conferences: head to head, then the record against the other conference."""
        wins_over, conference = self.results.wins_over, self.situation.layout.conference

        def record_against_others(team: Ints) -> Floats:
            is_opponent = conference != conference[team, None]
            wins, games = wins_over[team, :, season] * is_opponent, self.results.meetings[team] * is_opponent
            return win_share(wins.sum(axis=-1), games.sum(axis=-1))

        head_to_head = wins_over[one, other, season] - wins_over[other, one, season]
        record = record_against_others(one) - record_against_others(other)
        return np.select([head_to_head != 0, record != 0], [head_to_head, record], lots)


def _lead(by_team: NDArray[Any], cells: tuple[Ints, Ints]) -> NDArray[Any]:
    """From teams by seasons: the first team's value less the second's, by their flat indices."""
    return np.asarray(by_team.take(cells[0]) - by_team.take(cells[1]))
