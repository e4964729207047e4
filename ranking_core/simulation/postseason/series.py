"""One round's series: the chance of each game, and from those the chance of each ending."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ranking_core.simulation.arrays import Bools, Floats, Ints
from ranking_core.simulation.postseason.bracket import DAYS_PER_GAME, stage_days
from ranking_core.simulation.situation import Coming, Situation
from ranking_core.simulation.strengths import Strengths

Endings = dict[tuple[int, int], Floats]
"""By the final wins of the higher and the lower seed."""


class Series(NamedTuple):
    """Some series that are played side by side. The arrays end with series by seasons."""

    round: int
    """The play-in is 0."""
    higher: Ints
    lower: Ints
    games: Floats
    """The higher seed's chance in each game, given the season's strengths. It is 0 or 1 in a decided one."""
    endings: Endings
    higher_wins: Bools
    """As it fell out."""


def endings_of(games: Sequence[Floats] | Floats) -> Endings:
    needed, endings = len(games) // 2 + 1, {}
    scores = {(0, 0): np.ones_like(games[0])}
    for chance in games:
        earlier, scores = scores, {}
        for (won, lost), share in earlier.items():
            if_won = share * chance
            for score, part in (((won + 1, lost), if_won), ((won, lost + 1), share - if_won)):
                if needed in score:
                    endings[score] = part
                else:
                    scores[score] = scores[score] + part if score in scores else part
    return endings


def win_chance(endings: Endings) -> Floats:
    """The higher seed's. It is exactly 0 or 1 where the other cannot win."""
    wins, losses = (
        sum(part for (a, b), part in endings.items() if (a > b) == side) for side in (True, False)
    )
    return np.asarray(wins / (wins + losses))


def series_between(played: list[Series], game: Coming) -> Series | None:
    """That of the game's two teams, with one element a season. None unless they meet in every season."""
    sides = {game.home, game.away}
    for series in played:
        higher, lower, higher_wins = series.higher, series.lower, series.higher_wins
        if (series.round == 0) == (game.stage == "play_in") and sides in map(
            set, zip(higher[:, 0], lower[:, 0], strict=True)
        ):
            is_theirs = (np.minimum(higher, lower) == min(sides)) & (np.maximum(higher, lower) == max(sides))
            if is_theirs.any(axis=0).all():
                cell = is_theirs.argmax(axis=0), np.arange(higher.shape[1])
                return Series(
                    series.round, higher[cell], lower[cell], series.games[:, *cell], {}, higher_wins[cell]
                )
    return None


def game_edges(situation: Situation, strengths: Strengths, results: Mapping[Coming, bool]) -> list[Floats]:
    """For the play-in and each round: games by higher seeds by lower seeds, in standard deviations of a game.

    A game that has been played, or whose result is supposed, has an infinite edge. The next game of a series
    that has begun is taken to be today.
    """
    rules, home = situation.layout.rules, strengths.postseason_home_advantage
    middles = situation.days_to_last_game + stage_days(rules)
    advantage = {"H": home[:, None], "A": -home[None, :], "N": np.zeros((1, 1))}
    team, edges = np.arange(len(home)), []
    for number, (courts, middle) in enumerate(zip(("H", *rules.series), middles, strict=True)):
        stage = situation.playoffs if number else situation.play_in
        game = np.arange(len(courts))[:, None, None]
        won, played = stage.wins_over, stage.wins_over + stage.wins_over.T
        first_day = max(middle - DAYS_PER_GAME * (len(courts) // 2), 0)
        day = (np.where(played, -DAYS_PER_GAME * played, first_day) + DAYS_PER_GAME * game).clip(
            0, len(strengths.outlook) - 1
        )
        edge = strengths.outlook[day, team[:, None]] - strengths.outlook[day, team]
        edge *= strengths.postseason_stretch
        for row, court in zip(edge, courts, strict=True):
            row += advantage[court]
        edge = np.select([game < won, game < played], [np.inf, -np.inf], edge / strengths.game_sd)
        for coming, home_wins in results.items():
            if coming.stage == ("playoff" if number else "play_in") and coming.number < len(courts):
                winner, loser = (coming.home, coming.away) if home_wins else (coming.away, coming.home)
                edge[coming.number, winner, loser], edge[coming.number, loser, winner] = np.inf, -np.inf
        edges.append(edge.astype(np.float32))
    return edges
