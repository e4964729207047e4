"""Each player's running form: minutes a game, and production in those minutes."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Bools, Evidence, Floats, Ints
from ranking_core.methods.basketball.power.parameters import REPLACEMENT
from ranking_core.methods.basketball.power.timeline import NEVER, Timeline, latest
from ranking_core.methods.core.method import State

STARTER_MINUTES = 36.0
"""The customary span for a player's rates."""
PRIOR_MINUTES = 400.0
"""Everyone is taken to have played this long at replacement level. Tuned."""
NEWCOMER_MINUTES = 12.0
"""Assumed: a quarter of a game."""
RECENT_KEPT_PER_GAME, RECENT_KEPT_PER_SUMMER = 0.94, 0.3
CAREER_KEPT_PER_GAME, CAREER_KEPT_PER_SUMMER = 0.99, 0.85
"""Tuned: a player's place in the rotation changes in weeks, and their production over years."""
RECENT_PRIOR_GAMES, CAREER_PRIOR_GAMES = 0.1, 3.0
"""Assumed: games as a newcomer that steady the minutes expected next, and those that show a role."""
FORGOTTEN_GAMES = 0.5
"""Assumed: a player is dropped once their recent games fade below this, some three years after the last."""


class Tallies(NamedTuple):
    """Fading sums over a player's games, with a row per snapshot."""

    recent: Floats
    """Games, those of them that followed an absence, and minutes."""
    career: Floats
    """Games, minutes, and each statistic above `REPLACEMENT`."""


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
    tallies: Tallies
    minutes: Floats
    """Expected in a game played."""
    fragility: Floats
    """The share of recent games that followed an absence."""
    traits: Floats
    """Snapshots by `parameters.TRAITS`."""
    debuts: Ints
    """By player: the first day on which a box score of theirs is known. `NEVER` is before this season."""
    latest: Ints
    """Days by players: the snapshot that stands."""

    @property
    def appearances(self) -> slice:
        """The snapshots that follow a game."""
        return slice(len(self.ids), None)


def read_form(evidence: Evidence, timeline: Timeline, state: State) -> Form:
    box = evidence.player_games[evidence.player_games["minutes"] > 0]
    seen = [state.get("player_ids", ()), box["player"]]
    ids = np.unique(np.concatenate([np.asarray(some, np.int64) for some in seen]))
    opening, opening_team = _opening(evidence, ids, state)
    player = np.append(np.arange(len(ids)), np.searchsorted(ids, box["player"].to_numpy(np.int64)))
    team = np.append(opening_team, box["team"].to_numpy(np.int64))
    game = np.append(np.full(len(ids), -1), box["game"].to_numpy(np.int64))

    order = np.argsort(player, kind="stable")
    previous = np.empty_like(order)
    previous[order] = np.roll(order, 1)
    previous[: len(ids)] = np.arange(len(ids))
    single = _single_games(timeline, box, _is_comeback(timeline, game, team, previous)[len(ids) :])
    tallies = Tallies._make(
        _faded(np.concatenate([start, games]), kept, order, np.bincount(player))
        for start, games, kept in zip(
            opening, single, (RECENT_KEPT_PER_GAME, CAREER_KEPT_PER_GAME), strict=True
        )
    )
    games, comebacks, minutes = tallies.recent.T
    day, debuts = np.append(timeline.known_day, NEVER)[game], np.full(len(ids), -NEVER)
    np.minimum.at(debuts, player[games > 0], day[games > 0])
    return Form(
        *(ids, player, day, team, game, previous),
        played_minutes=np.append(np.zeros(len(ids)), box["minutes"].to_numpy(float)),
        tallies=tallies,
        minutes=_per_game(timeline, minutes, games, RECENT_PRIOR_GAMES),
        fragility=comebacks / (games + CAREER_PRIOR_GAMES),
        traits=_traits(timeline, tallies.career),
        debuts=debuts,
        latest=latest(day, player, timeline.days, len(ids)),
    )


def is_remembered(form: Form, row: int) -> Bools:
    """By player: whether the next season still needs them."""
    games, _, _ = form.tallies.recent[form.latest[row]].T
    is_recent: Bools = games > FORGOTTEN_GAMES
    return is_recent


def _opening(evidence: Evidence, ids: Ints, state: State) -> tuple[Tallies, Ints]:
    tallies = Tallies(np.zeros((len(ids), 3)), np.zeros((len(ids), 2 + len(REPLACEMENT))))
    team = np.full(len(ids), -1)
    if "player_ids" in state:
        returning = np.searchsorted(ids, state["player_ids"])
        tallies.recent[returning] = RECENT_KEPT_PER_SUMMER * state["player_recent"]
        tallies.career[returning] = CAREER_KEPT_PER_SUMMER * state["player_career"]
        team[returning] = pd.Index(evidence.teams).get_indexer(pd.Index(state["player_teams"]))
    return tallies, team


def _is_comeback(timeline: Timeline, game: Ints, team: Ints, previous: Ints) -> Bools:
    """Whether the team has a box score without the player since their last game for it."""
    _, box_number = np.unique(team * (len(timeline.margin) + 1) + game, return_inverse=True)
    is_same_stint: Bools = (game[previous] >= 0) & (team == team[previous])
    has_missed_one: Bools = box_number > box_number[previous] + 1
    return is_same_stint & has_missed_one


def _single_games(timeline: Timeline, box: pd.DataFrame, is_comeback: Bools) -> Tallies:
    """What each line of a box score adds. A missing statistic counts as replacement level."""
    game, team = box[["game", "team"]].to_numpy(np.int64).T
    minutes, ones = box["minutes"].to_numpy(float), np.ones(len(box))
    margin = timeline.margin[game] * np.where(team == timeline.sides[game, 0], 1, -1)
    team_margin = margin * minutes / timeline.game_rules.minutes
    box = box.assign(team_margin=team_margin, on_off=box["plus_minus"] - team_margin)
    above = box[[*REPLACEMENT]].to_numpy(float) - np.outer(minutes / STARTER_MINUTES, [*REPLACEMENT.values()])
    return Tallies(
        np.column_stack([ones, is_comeback, minutes]), np.column_stack([ones, minutes, np.nan_to_num(above)])
    )


def _faded(amounts: Floats, kept: float, by_player: Ints, snapshots: Ints) -> Floats:
    """Turns single games into fading sums, in place: everyone's first game at once, then the second."""
    first = snapshots.cumsum() - snapshots
    for number in range(1, snapshots.max(initial=0)):
        place = first[snapshots > number] + number
        amounts[by_player[place]] += kept * amounts[by_player[place - 1]]
    return amounts


def _per_game(timeline: Timeline, minutes: Floats, games: Floats, prior_games: float) -> Floats:
    return (minutes + prior_games * NEWCOMER_MINUTES * timeline.game_scale) / (games + prior_games)


def _traits(timeline: Timeline, career: Floats) -> Floats:
    games, minutes, *above = career.T
    role = _per_game(timeline, minutes, games, CAREER_PRIOR_GAMES) / timeline.game_scale / STARTER_MINUTES
    rates = np.array(above) * (STARTER_MINUTES / (minutes + PRIOR_MINUTES))
    return np.column_stack([*rates, np.ones(len(career)), role])
