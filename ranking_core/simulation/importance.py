"""How far each coming game's result moves its two teams' chances, from the seasons that are played anyway.

The seasons in which a team wins a game are also those in which it is strong. So each season is weighed by
how unlikely the result was in it, which leaves the worth of the result alone (inverse probability weighting).
"""

from typing import NamedTuple

import numpy as np

from ranking_core.simulation.arrays import Floats
from ranking_core.simulation.chance import normal_cdf
from ranking_core.simulation.postseason.series import endings_of, series_between, win_chance
from ranking_core.simulation.simulation import Chunk
from ranking_core.simulation.situation import MOST_GAMES, Coming, Situation

DAYS_AHEAD = 7
"""As far as games are forecast."""
LEAST_CHANCE = 1e-4


class Stakes(NamedTuple):
    """By side, the host first, and then by that side's loss and win."""

    playoffs: Floats
    title: Floats


class Importance:
    """Sums of weights, and of weighed playoff places and titles."""

    def __init__(self, situation: Situation) -> None:
        soon = [game for game in situation.coming if game.days_ahead <= DAYS_AHEAD]
        self._regular = [game for game in soon if game.stage == "regular"]
        self._sums = np.zeros((3, len(self._regular), 2, MOST_GAMES, 2))
        """Then by game, side, that side's other wins, and its loss and win."""
        self._postseason = {game: np.zeros((3, 2, 2)) for game in soon if game.stage != "regular"}
        self._situation = situation

    def add(self, chunk: Chunk) -> None:
        if self._regular:
            self._add_regular(chunk)
        for game in list(self._postseason):
            self._add_postseason(chunk, game)

    def stakes(self) -> dict[Coming, Stakes]:
        """Seasons are compared at the same number of other wins, which takes out most of the noise."""
        weight, outcomes = self._sums[0], self._sums[1:]
        share = weight.sum(axis=-1, keepdims=True) * (weight > 0).all(axis=-1, keepdims=True)
        totals = (share * outcomes / np.where(weight > 0, weight, 1)).sum(axis=-2)
        sums = np.stack([np.broadcast_to(share.sum(axis=-2), totals[0].shape), *totals], axis=1)
        found = dict(zip(self._regular, sums, strict=True)) | self._postseason
        return {game: _stakes(sums) for game, sums in found.items() if sums[0].all()}

    def _add_regular(self, chunk: Chunk) -> None:
        rows = np.array([game.number for game in self._regular])
        sides = np.array([(game.home, game.away) for game in self._regular])
        home_won, edge = chunk.regular.home_won[rows], chunk.regular.edge_in(rows)
        edge *= 2 * home_won.astype(np.float32) - 1
        weight = (1 / normal_cdf(edge).clip(LEAST_CHANCE)).astype(float).repeat(2, axis=0).ravel()
        won = np.stack([home_won, ~home_won], axis=1).view(np.int8)
        # With the team's wins w, the cell of its other wins and its result is 2 (w - won) + won.
        cells = (2 * chunk.regular.results.wins.astype(np.int16)[sides] - won).astype(np.intp)
        cells += 2 * MOST_GAMES * np.arange(sides.size).reshape(-1, 2, 1)
        every, playoffs, titles = self._sums.reshape(3, -1)
        is_in = chunk.bracket.playoffs.astype(bool)[sides]
        out_and_in = np.bincount((2 * cells + is_in).ravel(), weight, 2 * len(every)).reshape(-1, 2)
        every += out_and_in.sum(axis=1)
        playoffs += out_and_in[:, 1]
        title = chunk.bracket.title[sides].ravel()
        final = np.flatnonzero(title > 0)
        titles += np.bincount(cells.take(final), weight[final] * title[final], len(titles))

    def _add_postseason(self, chunk: Chunk, game: Coming) -> None:
        """A series is drawn whole, so a season is weighed by how the game would change that draw's chance."""
        bracket, sides = chunk.bracket, np.array([game.home, game.away])
        series = series_between(bracket.series, game)
        if series is None or game.number > self._situation.wins_in(game).min() + len(series.games) // 2:
            del self._postseason[game]  # The two are not yet sure to meet, or to need this game.
            return
        is_champion = bracket.rounds[-1] == sides[:, None]
        outcomes = np.stack([np.ones_like(is_champion), bracket.playoffs[sides], is_champion], dtype=float)
        games, higher_loses = series.games.copy(), ~series.higher_wins
        drawn = []
        for higher_wins_game in (0, 1):
            games[game.number] = higher_wins_game
            drawn.append(abs(win_chance(endings_of(games)) - higher_loses))
        chance = series.games[game.number]
        usual = (chance * drawn[1] + (1 - chance) * drawn[0]).clip(LEAST_CHANCE)
        for host_wins in (0, 1):
            weight = np.where((series.higher == game.home) == host_wins, drawn[1], drawn[0]) / usual
            self._postseason[game][:, [0, 1], [host_wins, 1 - host_wins]] += outcomes @ weight


def _stakes(sums: Floats) -> Stakes:
    """Where noise makes a win look worse than a loss, the game counts for nothing."""
    chances = (sums[1:] / sums[0]).clip(0, 1)
    is_backwards = chances[..., :1] > chances[..., 1:]
    return Stakes(*np.where(is_backwards, chances.mean(axis=-1, keepdims=True), chances))
