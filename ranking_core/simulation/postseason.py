"""Plays the play-in and the playoffs, on from whatever has been played of them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from ranking_core.simulation.arrays import Bools, Floats, Ints, Results, win_share
from ranking_core.simulation.situation import ROUNDS, Situation, Stage
from ranking_core.simulation.strengths import normals

STAGE_DAYS = np.array([3, 13, 28, 43, 59])
"""From the regular season's last game to the middle of the play-in, and of each round."""
SEEDS = 8
# Places and seeds count from 0. Neighbours in the first round meet in the second.
PLAY_IN_OPENERS = np.array([(6, 7), (8, 9)])
FIRST_ROUND = np.array([(0, 7), (3, 4), (1, 6), (2, 5)])
# Whether the team with home court is at home in each game.
SERIES = np.array([True, True, False, False, True, False, True])
ONE_GAME = SERIES[:1]


class Bracket(NamedTuple):
    """Teams, in arrays whose last axis is seasons."""

    by_place: Ints
    """Conferences by places, before the play-in."""
    by_seed: Ints
    """The same after it: the eight seeds, then the others by place."""
    rounds: list[Ints]
    """The teams in each round, and last the champion."""


@dataclass(frozen=True)
class Postseason:
    """Strengths and home advantage are in standard deviations of a game."""

    random: np.random.Generator
    situation: Situation
    results: Results
    place: Ints
    strength: Floats
    """`STAGE_DAYS` by teams by seasons."""
    home_advantage: Floats
    """By team."""

    def play(self) -> Bracket:
        conference = self.situation.layout.conference
        by_place = np.full((2, np.bincount(conference).max(), len(self.seasons)), -1)
        by_place[conference[:, None], self.place, self.seasons] = np.arange(len(conference))[:, None]
        by_place = self._as_really_paired(by_place, self.situation.play_in, PLAY_IN_OPENERS)
        by_seed = self._play_in(by_place) if self.situation.rules.has_play_in else by_place
        by_seed = self._as_really_paired(by_seed, self.situation.playoffs, FIRST_ROUND)

        rounds = [by_seed[:, FIRST_ROUND.ravel()].reshape(2 * SEEDS, -1)]
        for number in range(1, ROUNDS + 1):
            one, other = rounds[-1][::2], rounds[-1][1::2]
            one_hosts = self._has_home_court(one, other, is_finals=number == ROUNDS)
            host, visitor = np.where(one_hosts, one, other), np.where(one_hosts, other, one)
            rounds.append(self._winners(host, visitor, number))
        return Bracket(by_place, by_seed, rounds)

    @property
    def seasons(self) -> Ints:
        return np.arange(self.place.shape[1])

    def _play_in(self, by_place: Ints) -> Ints:
        seventh, eighth, ninth, tenth = by_place[:, 6:10].swapaxes(0, 1)
        seed_7 = self._winners(seventh, eighth, 0)
        second_chance = np.where(seed_7 == seventh, eighth, seventh)
        challenger = self._winners(ninth, tenth, 0)
        seed_8 = self._winners(second_chance, challenger, 0)
        by_seed = by_place.copy()
        by_seed[:, 6], by_seed[:, 7] = seed_7, seed_8
        by_seed[:, 8] = np.where(seed_8 == second_chance, ninth, second_chance)
        by_seed[:, 9] = np.where(seed_8 == tenth, ninth, tenth)
        return by_seed

    def _winners(self, host: Ints, visitor: Ints, stage_number: int) -> Ints:
        """Playing out all seven games finds the same winner as stopping at four wins."""
        stage, venues = (
            (self.situation.playoffs, SERIES) if stage_number else (self.situation.play_in, ONE_GAME)
        )
        won, lost = stage.wins_over[host, visitor], stage.wins_over[visitor, host]
        strength = self.strength[stage_number]
        margins = normals(self.random, (len(venues), *host.shape))
        margins += strength[host, self.seasons] - strength[visitor, self.seasons]
        margins += np.where(venues[:, None, None], self.home_advantage[host], -self.home_advantage[visitor])
        is_unplayed = np.arange(len(venues), dtype=np.int8)[:, None, None] >= won + lost
        wins = won + ((margins > 0) & is_unplayed).sum(axis=0, dtype=np.int8)
        return np.where(wins > len(venues) // 2, host, visitor)

    def _has_home_court(self, one: Ints, other: Ints, is_finals: bool) -> Bools:
        """The real host of game 1, else the better record, else the tiebreakers."""
        hosted_first, record = self.situation.playoffs.hosted_first, self.results.record
        leads: list[Ints | Floats] = [
            hosted_first[one, other].astype(np.int8) - hosted_first[other, one],
            record[one, self.seasons] - record[other, self.seasons],
        ]
        if is_finals:
            wins_over = self.results.wins_over
            leads += [
                wins_over[one, other, self.seasons] - wins_over[other, one, self.seasons],
                self._record_against_other_conference(one) - self._record_against_other_conference(other),
                normals(self.random, one.shape),
            ]
        else:
            leads.append(self.place[other, self.seasons] - self.place[one, self.seasons])
        has_home_court: Bools = np.select([lead != 0 for lead in leads], [lead > 0 for lead in leads], False)
        return has_home_court

    def _record_against_other_conference(self, team: Ints) -> Floats:
        conference = self.situation.layout.conference
        is_opponent = conference != conference[team][..., None]
        wins = (self.results.wins_over[team, :, self.seasons] * is_opponent).sum(axis=-1)
        return win_share(wins, (self.results.meetings[team] * is_opponent).sum(axis=-1))

    def _as_really_paired(self, order: Ints, stage: Stage, slots: Ints) -> Ints:
        """Moves teams so that the stage's real opening games fill the `slots` that best fit their records.

        That changes nothing unless the league drew lots, or a result is missing from the standings.
        """
        order, conference = order.copy(), self.situation.layout.conference
        for side, teams in enumerate(order):
            pairs = np.array([pair for pair in stage.openers if (conference[[*pair]] == side).all()])
            if not len(pairs):
                continue
            record, position = self.results.record[:, 0], (teams[:, 0] == pairs[..., None]).argmax(axis=-1)
            misfit = 1e4 * abs(record[pairs][:, None] - record[teams[slots, 0]]) + abs(
                position[:, None] - slots
            )
            pair_rows, slot_rows = linear_sum_assignment(misfit.sum(axis=-1))
            pinned, taken = pairs[pair_rows].ravel(), slots[slot_rows].ravel()
            others = teams.T[~np.isin(teams.T, pinned)].reshape(teams.shape[1], -1).T
            teams[np.setdiff1d(np.arange(len(teams)), taken)] = others
            teams[taken] = pinned[:, None]
        return order
