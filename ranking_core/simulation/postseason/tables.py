"""The bracket and the series under way, as the tables that are published."""

import numpy as np
import pandas as pd

from ranking_core.simulation.arrays import Ints
from ranking_core.simulation.odds import Pairings
from ranking_core.simulation.situation import Situation


def bracket_table(situation: Situation, pairings: Pairings) -> pd.DataFrame:
    """Each pairing that came up, once for each of its teams."""
    meets = pairings.meets + pairings.meets.mT
    higher_wins, lower_wins = np.moveaxis(pairings.endings.sum(axis=-1), -1, 0)
    wins = higher_wins + lower_wins.mT
    cell = number, team, opponent = np.nonzero(meets)
    return _named(situation, number, team, opponent).assign(
        meeting_probability=meets[cell].round(12), win_probability=wins[cell] / (wins + wins.mT)[cell]
    )


def series_table(situation: Situation, pairings: Pairings) -> pd.DataFrame:
    """The playoff series that are sure to be played and are not over, with the likelier host first."""
    meets, rules = pairings.meets, situation.layout.rules
    hosts = meets + 1e-12 * np.tri(meets.shape[-1])  # The order of the teams settles an exact tie.
    is_set = (
        np.isclose(meets + meets.mT, 1, rtol=0, atol=1e-9) & (hosts > hosts.mT) & situation.is_regular_over
    )
    needed = np.array([0, *(len(courts) // 2 + 1 for courts in rules.series)])
    so_far = situation.playoffs.wins_over
    is_open = is_set & (np.maximum(so_far, so_far.T) < needed[:, None, None])
    endings = pairings.endings + pairings.endings.swapaxes(1, 2)[..., ::-1, :]
    cell = number, team, opponent, has_lost, fewer = np.nonzero(endings * is_open[..., None, None])
    return _named(situation, number, team, opponent).assign(
        team_wins=np.where(has_lost, fewer, needed[number]),
        opponent_wins=np.where(has_lost, needed[number], fewer),
        probability=endings[cell] / endings.sum(axis=(-2, -1))[cell[:3]],
    )


def _named(situation: Situation, number: Ints, team: Ints, opponent: Ints) -> pd.DataFrame:
    codes = np.array(list(situation.season_format.teams))
    so_far, is_playoff = (
        np.stack([situation.play_in.wins_over, situation.playoffs.wins_over]),
        number.clip(max=1),
    )
    return pd.DataFrame(
        {
            "round": number,
            "team": codes[team],
            "opponent": codes[opponent],
            "team_wins_so_far": so_far[is_playoff, team, opponent],
            "opponent_wins_so_far": so_far[is_playoff, opponent, team],
        }
    )
