"""Each player's running form: minutes a game, and production in those minutes."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Bools, Evidence, Floats, Ints
from ranking_core.methods.basketball.power.timeline import NEVER, Timeline
from ranking_core.methods.core.method import State

REPLACEMENT = {
    "points": 12.0,
    "field_goals_attempted": 11.0,
    "free_throws_attempted": 2.5,
    "defensive_rebounds": 4.5,
    "assists": 2.5,
    "steals": 1.0,
    "blocks": 0.5,
    "turnovers": 2.0,
    "fouls": 4.0,
    "plus_minus": -4.0,
}
"""What a player from the end of the bench records in `STARTER_MINUTES`."""
STARTER_MINUTES = 36.0
PRIOR_MINUTES = 500.0
"""Everyone is taken to have played this long at replacement level."""
NEWCOMER_MINUTES = 12.0
FORGOTTEN_GAMES = 0.5
"""A player is dropped once the count of games has faded below this, about three years after the last."""

# A tally is a row of fading sums. The first three have a short memory and the rest a long one.
_GAMES, _COMEBACKS, _RECENT_MINUTES, _MINUTES = range(4)
_IS_RECENT = np.arange(4 + len(REPLACEMENT)) < _MINUTES
_KEPT_PER_GAME = np.where(_IS_RECENT, 0.94, 0.99)
_KEPT_PER_SUMMER = np.where(_IS_RECENT, 0.3, 0.7)


class Form(NamedTuple):
    """Snapshots of players: one of each as the season opens, then one after each game played."""

    ids: Ints
    """The players' ids. Elsewhere a player is an index into this, and so is their first snapshot."""
    player: Ints
    day: Ints
    team: Ints
    """-1 for none."""
    game: Ints
    previous: Ints
    """The same player's snapshot before this one."""
    played_minutes: Floats
    tally: Floats
    minutes: Floats
    """Expected in a game played."""
    fragility: Floats
    """The share of recent games that followed an absence."""
    traits: Floats
    """Snapshots by `parameters.PLAYER_EFFECTS`."""

    @property
    def appearances(self) -> slice:
        """The snapshots that follow a game."""
        return slice(len(self.ids), None)

    @property
    def debuts(self) -> Ints:
        """By player: the first day on which a box score of theirs is known. `NEVER` is before this season."""
        days, has_played = np.full(len(self.ids), -NEVER), self.tally[:, _GAMES] > 0
        np.minimum.at(days, self.player[has_played], self.day[has_played])
        return days


def read_form(evidence: Evidence, timeline: Timeline, state: State) -> Form:
    box = evidence.player_games[evidence.player_games["minutes"] > 0]
    seen = [state.get("player_ids", ()), box["player"]]
    ids = np.unique(np.concatenate([np.asarray(some, np.int64) for some in seen]))
    opening_tally, opening_team = _opening(evidence, ids, state)
    player = np.append(np.arange(len(ids)), np.searchsorted(ids, box["player"].to_numpy(np.int64)))
    team = np.append(opening_team, box["team"].to_numpy(np.int64))
    game = np.append(np.full(len(ids), -1), box["game"].to_numpy(np.int64))

    order = np.argsort(player, kind="stable")
    previous = np.empty_like(order)
    previous[order] = np.roll(order, 1)
    previous[: len(ids)] = np.arange(len(ids))
    is_comeback = _is_comeback(timeline, game, team, previous)
    tally = np.concatenate([opening_tally, _one_game(box, is_comeback[len(ids) :])])
    played_minutes = tally[:, _MINUTES] * (game >= 0)
    _accumulate(tally, order, np.bincount(player))

    newcomer_minutes = NEWCOMER_MINUTES * timeline.game_scale
    minutes = (tally[:, _RECENT_MINUTES] + 0.1 * newcomer_minutes) / (tally[:, _GAMES] + 0.1)
    fragility = tally[:, _COMEBACKS] / (tally[:, _GAMES] + 3)
    day = np.append(timeline.known_day, NEVER)[game]
    traits = _traits(tally, minutes / timeline.game_scale)
    return Form(ids, player, day, team, game, previous, played_minutes, tally, minutes, fragility, traits)


def remember(form: Form, day: int, team_names: pd.Series[str]) -> State:
    """What the next season needs of the players as of `day`. `team_names` is indexed by player."""
    known = np.flatnonzero(form.day <= day)
    last = np.zeros(len(form.ids), np.int64)
    np.maximum.at(last, form.player[known], known)
    players = np.flatnonzero(form.tally[last, _GAMES] > FORGOTTEN_GAMES)
    return {
        "player_ids": form.ids[players],
        "player_teams": team_names.reindex(players, fill_value="").to_numpy(str),
        "player_tallies": form.tally[last[players]],
    }


def _opening(evidence: Evidence, ids: Ints, state: State) -> tuple[Floats, Ints]:
    tally, team = np.zeros((len(ids), len(_IS_RECENT))), np.full(len(ids), -1)
    if "player_ids" in state:
        returning = np.searchsorted(ids, state["player_ids"])
        tally[returning] = state["player_tallies"] * _KEPT_PER_SUMMER
        team[returning] = pd.Index(evidence.teams).get_indexer(pd.Index(state["player_teams"]))
    return tally, team


def _is_comeback(timeline: Timeline, game: Ints, team: Ints, previous: Ints) -> Bools:
    """Whether the team has a box score without the player since their last game for it."""
    _, box_number = np.unique(team * (len(timeline.margin) + 1) + game, return_inverse=True)
    is_same_stint: Bools = (game[previous] >= 0) & (team == team[previous])
    has_missed_one: Bools = box_number > box_number[previous] + 1
    return is_same_stint & has_missed_one


def _one_game(box: pd.DataFrame, is_comeback: Bools) -> Floats:
    """What each line of a box score adds to a tally. A missing statistic counts as replacement level."""
    minutes = box["minutes"].to_numpy(float)
    above = box[list(REPLACEMENT)].to_numpy(float) - np.outer(
        minutes / STARTER_MINUTES, [*REPLACEMENT.values()]
    )
    return np.column_stack([np.ones(len(box)), is_comeback, minutes, minutes, np.nan_to_num(above)])


def _accumulate(tally: Floats, by_player: Ints, snapshots: Ints) -> None:
    """Turns single games into fading sums, in place: everyone's first game at once, then the second."""
    first = snapshots.cumsum() - snapshots
    for number in range(1, snapshots.max(initial=0)):
        place = first[snapshots > number] + number
        tally[by_player[place]] += _KEPT_PER_GAME * tally[by_player[place - 1]]


def _traits(tally: Floats, minutes: Floats) -> Floats:
    """The statistics, then `presence` (always 1), `role` (the coach's trust) and `stardom`.

    Stardom is there because the best players are worth more than the sum of their statistics.
    """
    rates = tally[:, _MINUTES + 1 :] * (STARTER_MINUTES / (tally[:, [_MINUTES]] + PRIOR_MINUTES))
    creation = rates @ np.isin([*REPLACEMENT], ("points", "assists", "plus_minus"))
    stardom = (creation.clip(0) / 20) ** 2
    return np.column_stack([rates, np.ones(len(tally)), minutes / STARTER_MINUTES, stardom])
