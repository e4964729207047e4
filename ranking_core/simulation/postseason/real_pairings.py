"""Makes the simulated bracket agree with the series that have really begun.

That changes nothing unless the league drew lots, or a result is missing from the standings. The regular
season is then over, so every simulated season has the same records.
"""

from itertools import chain

import numpy as np
from scipy.optimize import linear_sum_assignment

from ranking_core.simulation.arrays import Floats, Ints
from ranking_core.simulation.postseason.bracket import Opener, Round
from ranking_core.simulation.situation import Situation, Stage, first_for_both


def as_really_seeded(situation: Situation, order: Ints, stage: Stage, openers: list[Opener]) -> Ints:
    """Moves teams so that the stage's real opening games fill the `openers` that they best fit."""
    order, group = order.copy(), situation.layout.group
    if not openers:  # The final is the only series, so it alone shows who came first.
        for team in chain(*stage.openers):
            _exchange(order, team, order[group[team], 0])
        return order
    for side, teams in enumerate(order):
        hosted = np.array([pair for pair in stage.openers if (group[[*pair]] == side).all()])
        if len(hosted):
            pinned, taken = _best_fit(hosted, openers, teams[:, 0], situation.played.record[:, 0])
            others = teams.T[~np.isin(teams.T, pinned)].reshape(teams.shape[1], -1).T
            teams[np.setdiff1d(np.arange(len(teams)), taken)] = others
            teams[taken] = pinned[:, None]
    return order


def pair_as_really_paired(
    situation: Situation, field: Ints, this_round: Round, earlier: list[tuple[int, int]], seeded: list[Ints]
) -> list[tuple[int, int]]:
    """Moves teams in `field` to meet their real opponents, and gives the round's real series.

    Opening games cannot show how lots fell among teams with byes, so such a team takes its true position
    now, in each of the `seeded` arrays too.
    """
    group, partner = situation.layout.group, np.arange(this_round.size)
    partner[this_round.pairs] = this_round.pairs[:, ::-1]
    playing, have_played = set(field[this_round.pairs.ravel(), 0].tolist()), {*chain(*earlier)}
    later = [pair for pair in situation.playoffs.series if pair not in earlier]
    due = [pair for pair in first_for_both(later) if playing & {*pair}]
    for number, pair in enumerate(due):
        team, opponent = pair if pair[0] in have_played else pair[::-1]
        is_in, is_new = (field == team).any(axis=0), opponent not in have_played
        if is_new and team in have_played and is_in.all():
            # A winner that met a team with a bye was in a line of the bracket that leads to one.
            teams, unpaired = field[:, 0], have_played - {*chain(*due[:number])}
            is_line = np.isin(teams, [*unpaired]) & ~np.isin(teams[partner], [*have_played])
            lines = np.flatnonzero(is_line & (group[teams] == group[team]))
            if len(lines) and team not in teams[lines]:
                _exchange(field, team, field[lines[0]])
        facing = field[partner[(field == team).argmax(axis=0)], np.arange(field.shape[1])]
        can_meet = is_in & (facing != team) & (is_new or (field == opponent).any(axis=0))
        displaced = np.where(can_meet, facing, opponent)
        for order in (field, *seeded) if is_new else (field,):
            _exchange(order, opponent, displaced)
    return due


def _best_fit(hosted: Ints, openers: list[Opener], order: Ints, record: Floats) -> tuple[Ints, Ints]:
    """Gives the teams of the real games in `hosted`, and their seeds.

    Records count most, then that earlier rounds begin earlier, and least the `order` of the tiebreakers.
    """
    seeds, courts, rounds = map(np.array, zip(*openers, strict=True))
    # The axes are: the host or the visitor as the higher seed, real games, openers, and the two teams.
    pairs = np.stack([hosted, hosted[:, ::-1]])
    position = (order == pairs[..., None]).argmax(axis=-1)
    gap = abs(record[pairs][:, :, None] - record[order[seeds]])
    misfit = (1e4 * gap + abs(position[:, :, None] - seeds)).sum(axis=-1)
    misfit += 1e2 * (rounds.take(range(len(hosted)), mode="clip")[:, None] != rounds)
    misfit[0, :, np.char.startswith(courts, "A")] = misfit[1, :, np.char.startswith(courts, "H")] = np.inf
    games, filled = linear_sum_assignment(misfit.min(axis=0))
    return pairs[misfit.argmin(axis=0)[games, filled], games].ravel(), seeds[filled].ravel()


def _exchange(order: Ints, team: int, others: Ints) -> None:
    """In each season, swaps the team with that season's one of `others`."""
    if (others != team).any():
        order[:] = np.select([order == team, order == others], [others, team], order)
