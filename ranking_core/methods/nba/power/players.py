"""Each player's running form: how long he plays, and what he produces in a minute."""

from typing import NamedTuple

import numpy as np

from ranking_core.methods.evidence import Evidence, Floats, Ints
from ranking_core.methods.method import State
from ranking_core.methods.nba.power.timeline import NEVER, day_numbers

# What a player at the end of the bench records in 36 minutes. Everyone starts there.
REPLACEMENT = {
    "points": 12.0,
    "field_goals_attempted": 11.0,
    "threes_made": 1.0,
    "free_throws_attempted": 2.5,
    "offensive_rebounds": 1.5,
    "defensive_rebounds": 4.5,
    "assists": 2.5,
    "steals": 1.0,
    "blocks": 0.5,
    "turnovers": 2.0,
    "fouls": 4.0,
    "plus_minus": -4.0,
}
TRAITS = (*REPLACEMENT, "on_off", "presence", "role", "stardom")
PRIOR_MINUTES = 300.0
NEWCOMER_MINUTES = 12.0
PRODUCTION_KEPT_PER_GAME = 0.99
MINUTES_KEPT_PER_GAME = 0.85
PRODUCTION_KEPT_PER_SUMMER = 0.7
MINUTES_KEPT_PER_SUMMER = 0.3

# A tally is a row of fading sums: games and minutes with a short memory, then minutes and statistics with a long one.
_GAMES, _RECENT_MINUTES, _MINUTES, _STATISTICS = 0, 1, 2, slice(3, None)
_WIDTH = 4 + len(REPLACEMENT)


class Form(NamedTuple):
    """Snapshots of players: one of each as the season opens, then one after each game that he plays."""

    ids: Ints
    """The players' ids. Elsewhere a player is an index into this."""
    player: Ints
    day: Ints
    team: Ints
    game: Ints
    previous: Ints
    """The same player's snapshot before this one."""
    tally: Floats
    minutes: Floats
    """Expected in a game that he plays."""
    traits: Floats
    """Snapshots by `TRAITS`, for 36 minutes and above replacement level."""


def read_form(evidence: Evidence, state: State) -> Form:
    lines = evidence.player_games
    lines = lines[lines["minutes"] > 0]
    known, listed = state.get("player_ids", np.zeros(0, int)), evidence.absences["player"].to_numpy(int)
    ids = np.unique(np.concatenate([known, lines["player"].to_numpy(int), listed[listed >= 0]]))
    player, game = np.searchsorted(ids, lines["player"].to_numpy(int)), lines["game"].to_numpy(int)
    team, minutes = lines["team"].to_numpy(int), lines["minutes"].to_numpy(float)

    opening, opening_team = np.zeros((len(ids), _WIDTH)), np.full(len(ids), -1)
    if len(known):
        places = {name: place for place, name in enumerate(evidence.teams)}
        returning = np.searchsorted(ids, known)
        opening[returning] = state["player_tallies"] * _kept(
            MINUTES_KEPT_PER_SUMMER, PRODUCTION_KEPT_PER_SUMMER
        )
        opening_team[returning] = [places.get(name, -1) for name in state["player_teams"]]

    statistics = lines[list(REPLACEMENT)].to_numpy(float)
    games = evidence.games
    margin = games["home_margin"].to_numpy(float)[game] * np.where(
        games["home"].to_numpy()[game] == team, 1, -1
    )
    above = statistics - np.outer(minutes / 36, list(REPLACEMENT.values()))
    on_off = statistics[:, -1] - margin * minutes / 48
    added = np.column_stack(
        [np.ones(len(lines)), minutes, minutes, np.nan_to_num(above), np.nan_to_num(on_off)]
    )
    tally, previous = _accumulate(opening, player, added)
    expected_minutes = (tally[:, _RECENT_MINUTES] + 0.1 * NEWCOMER_MINUTES) / (tally[:, _GAMES] + 0.1)
    unplayed = np.full(len(ids), -1)
    return Form(
        ids=ids,
        player=np.concatenate([np.arange(len(ids)), player]),
        day=np.concatenate([np.full(len(ids), NEVER), day_numbers(evidence, games["counts_from"])[game]]),
        team=np.concatenate([opening_team, team]),
        game=np.concatenate([unplayed, game]),
        previous=previous,
        tally=tally,
        minutes=expected_minutes,
        traits=_traits(tally, expected_minutes),
    )


def _kept(minutes: float, production: float) -> Floats:
    return np.where(np.arange(_WIDTH) < _MINUTES, minutes, production)


def _accumulate(opening: Floats, player: Ints, added: Floats) -> tuple[Floats, Ints]:
    """Every snapshot's tally and predecessor. All players' first games are added at once, then their second."""
    tally = np.concatenate([opening, added])
    order = np.argsort(np.concatenate([np.arange(len(opening)), player]), kind="stable")
    previous = np.empty_like(order)
    previous[order] = np.roll(order, 1)
    starts, counts = np.flatnonzero(order < len(opening)), np.bincount(player, minlength=len(opening))
    kept = _kept(MINUTES_KEPT_PER_GAME, PRODUCTION_KEPT_PER_GAME)
    for number in range(1, counts.max(initial=0) + 1):
        rows = order[starts[counts >= number] + number]
        tally[rows] += kept * tally[previous[rows]]
    return tally, previous


def _traits(tally: Floats, minutes: Floats) -> Floats:
    rates = tally[:, _STATISTICS] * (36 / (tally[:, [_MINUTES]] + PRIOR_MINUTES))
    creation = np.maximum(rates[:, 0] + rates[:, 6] + rates[:, 11], 0)
    return np.column_stack([rates, np.ones(len(tally)), minutes / 36, (creation / 20) ** 2])
