"""Places in the standings, by record and then by the declared tiebreakers.

A team's place is the number of teams ahead of it, so tied teams share one. Ties of one size are settled
together across all seasons, largest first: what a step leaves tied is a smaller tie, which starts again
on its own ladder. Only tied teams are ever looked at.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ranking_core.leagues.rules import Rules
from ranking_core.simulation.arrays import Bools, Floats, Ints, Layout, Results, win_share


@dataclass(frozen=True)
class Context:
    """What the steps consult. The arrays are teams by seasons."""

    layout: Layout
    results: Results
    lots: Floats
    is_eligible: Bools
    is_division_winner: Bools


class Ties(NamedTuple):
    """Ties of one size. A step gives a value to each of `teams`, and higher is better."""

    context: Context
    teams: Ints
    """Members by ties."""
    season: Ints

    def where(self, is_kept: Bools) -> Ties:
        return Ties(self.context, self.teams[:, is_kept], self.season[is_kept])

    def own(self, group: Ints) -> Bools:
        """Members by ties by opponents: whether the opponent is in the member's conference or division."""
        is_own: Bools = (group[:, None] == group)[self.teams]
        return is_own

    def record_against(self, is_opponent: Bools) -> Floats:
        results = self.context.results
        wins = results.wins_over[self.teams, :, self.season] * is_opponent
        games = results.meetings[self.teams] * is_opponent
        return win_share(wins.sum(axis=2), games.sum(axis=2))


def head_to_head(ties: Ties) -> Floats:
    results, teams, opponents = ties.context.results, ties.teams[:, None], ties.teams
    wins = results.wins_over[teams, opponents, ties.season]
    return win_share(wins.sum(axis=1), results.meetings[teams, opponents].sum(axis=1))


def division_winner(ties: Ties) -> Floats:
    return ties.context.is_division_winner[ties.teams, ties.season].astype(np.float32)


def division_record(ties: Ties) -> Floats:
    division, has_division = ties.context.layout.division, ties.context.layout.has_division
    is_one_division = (division[ties.teams] == division[ties.teams[0]]).all(axis=0) & has_division[
        ties.teams[0]
    ]
    values = np.zeros(ties.teams.shape, np.float32)
    rivals = ties.where(is_one_division)
    values[:, is_one_division] = rivals.record_against(rivals.own(division))
    return values


def conference_record(ties: Ties) -> Floats:
    return ties.record_against(ties.own(ties.context.layout.conference))


def own_conference_eligible(ties: Ties) -> Floats:
    is_eligible = ties.context.is_eligible[:, ties.season].T
    return ties.record_against(is_eligible & ties.own(ties.context.layout.conference))


def other_conference_eligible(ties: Ties) -> Floats:
    is_eligible = ties.context.is_eligible[:, ties.season].T
    return ties.record_against(is_eligible & ~ties.own(ties.context.layout.conference))


def winning_opponents(ties: Ties) -> Floats:
    return ties.record_against(ties.context.results.record[:, ties.season].T >= 0.5)


def head_to_head_points(ties: Ties) -> Floats:
    points_over = ties.context.results.points_over
    assert points_over is not None
    points: Floats = points_over[ties.teams[:, None], ties.teams, ties.season].sum(axis=1)
    return points


def point_differential(ties: Ties) -> Floats:
    return ties.context.results.point_differential[ties.teams, ties.season]


def draw(ties: Ties) -> Floats:
    """Equal lots go to the earlier team, so this step leaves nobody tied."""
    lots = ties.context.lots[ties.teams, ties.season]
    return -np.argsort(np.argsort(-lots, axis=0, kind="stable"), axis=0).astype(np.float32)


STEPS: dict[str, Callable[[Ties], Floats]] = {
    step.__name__: step
    for step in (
        head_to_head,
        division_winner,
        division_record,
        conference_record,
        own_conference_eligible,
        other_conference_eligible,
        winning_opponents,
        head_to_head_points,
        point_differential,
        draw,
    )
}
STEP_NAMES = (None, *STEPS)


def ladder(rules: Rules, size: int) -> tuple[str, ...]:
    """The steps for a tie of that many teams."""
    has_own_steps = size > 2 and rules.tiebreakers_of_three
    return (*(rules.tiebreakers_of_three if has_own_steps else rules.tiebreakers), "draw")


class Places(NamedTuple):
    """Teams by seasons."""

    place: Ints
    """In the seeding group, from 0."""
    settled_by: Ints
    """The last step that split the team's tie, as an index of `STEP_NAMES`."""
    is_division_winner: Bools


def places(layout: Layout, results: Results, lots: Floats) -> Places:
    """`lots` is teams by seasons, and the higher lot wins a draw."""
    place, tie_size = _by_record(layout.group, results.record)
    no_winners = np.zeros(place.shape, bool)
    context = Context(layout, results, lots, place < layout.postseason_places, no_winners)

    if layout.has_division.any():
        division_place, division_tie_size = _by_record(layout.division, results.record)
        _settle(context, layout.division, division_place, division_tie_size * (division_place == 0))
        context = replace(context, is_division_winner=(division_place == 0) & layout.has_division[:, None])

    settled_by = _settle(context, layout.group, place, tie_size)
    return Places(place, settled_by, context.is_division_winner)


def _by_record(group: Ints, record: Floats) -> tuple[Ints, Ints]:
    place, tie_size = np.empty((2, *record.shape), _counter_for(len(group)))
    for label in np.unique(group):
        place[group == label], tie_size[group == label] = _ahead_and_level(record[group == label])
    return place, tie_size


def _ahead_and_level(values: Floats) -> tuple[Ints, Ints]:
    """For each value, how many in its column are higher, and how many are equal (itself included)."""
    own, counter = values[:, None], _counter_for(len(values))
    return (values > own).sum(axis=1, dtype=counter), (values == own).sum(axis=1, dtype=counter)


def _counter_for(teams: int) -> type[np.int8 | np.int16]:
    """The narrower type is the faster."""
    return np.int8 if teams <= np.iinfo(np.int8).max else np.int16


def _settle(context: Context, group: Ints, place: Ints, tie_size: Ints) -> Ints:
    """Moves `place` until no tie is left, and gives the step that settled each team."""
    settled_by = np.zeros_like(place)
    while (size := int(tie_size.max())) > 1:
        ties = _ties_of_size(context, group, place, tie_size == size, size)
        for step in ladder(context.layout.rules, size):
            ahead, level = _ahead_and_level(STEPS[step](ties))
            is_split = level[0] < size
            members = ties.teams[:, is_split], ties.season[is_split]
            place[members] += ahead[:, is_split]
            tie_size[members] = level[:, is_split]
            settled_by[members] = STEP_NAMES.index(step)
            if is_split.all():
                break
            ties = ties.where(~is_split)
    return settled_by


def _ties_of_size(context: Context, group: Ints, place: Ints, is_member: Bools, size: int) -> Ties:
    season, team = np.divmod(np.flatnonzero(is_member.T), len(group))
    tie = (season * len(group) + group[team]) * len(group) + place[team, season]
    order = np.argsort(tie, kind="stable")
    return Ties(context, np.ascontiguousarray(team[order].reshape(-1, size).T), season[order[::size]])
