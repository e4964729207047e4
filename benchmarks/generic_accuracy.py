"""Scores the methods that need only scores on simulated leagues, beside the true chances.

Run as `python -m benchmarks.generic_accuracy [--leagues N]`. It needs no data.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from threadpoolctl import threadpool_limits

from benchmarks.simulated_league import FIRST_SEASON, GAMES, LEAGUE, Game
from ranking_core.leagues.evidence import Evidence
from ranking_core.methods import method_of
from ranking_core.methods.core.accuracy import calibration_slope
from ranking_core.methods.core.method import Method, Parameters
from ranking_core.methods.core.walk import walk_seasons


def forecasts(method: Method, seasons: Sequence[Evidence], parameters: Parameters) -> pd.DataFrame:
    """Each game, with its `home_chance`, `draw_chance` and `margin` as of its own date."""
    tables = []
    for games, fixtures, ratings in walk_seasons(method.rate, seasons, parameters):
        home, draw, margin, *_ = ratings.forecast(fixtures)
        tables.append(games.assign(home_chance=home, draw_chance=draw, margin=margin))
    return pd.concat(tables)


def scores(games: pd.DataFrame) -> dict[str, float]:
    """`excess` is the log loss on three outcomes, less that of the true chances."""
    result = games["home_result"]

    def log_loss(home: pd.Series[float], draw: pd.Series[float]) -> float:
        return float(-np.log(np.select([result == 1, result == 0], [home, 1 - home - draw], draw)).mean())

    given_winner = games.assign(
        probability=games["home_chance"] / (1 - games["draw_chance"]), has_home_won=result == 1
    )
    return {
        "excess": log_loss(games["home_chance"], games["draw_chance"])
        - log_loss(games["true_home"], games["true_draw"]),
        "slope": calibration_slope(given_winner[result != 0.5]),
        "draws_forecast": games["draw_chance"].mean(),
        "draws": (result == 0.5).mean(),
    }


def untuned_and_fitted(game: Game, name: str, leagues: int) -> dict[str, dict[str, float]]:
    """The first season under untuned constants, and the fourth under a fit on the three before it."""
    method, first, fourth = method_of(LEAGUE, name), [], []
    for seed in range(leagues):
        seasons = [season.evidence for season in game.seasons(4, seed)]
        first.append(forecasts(method, seasons[:1], method.defaults))
        games = forecasts(method, seasons, {**method.defaults, **method.fit(seasons[:3], method.defaults)})
        fourth.append(games[games["game_date"].dt.year == FIRST_SEASON + 3])
    return {"first season": scores(pd.concat(first)), "fourth, fitted": scores(pd.concat(fourth))}


def main(
    leagues: Annotated[int, typer.Option(min=1, help="How many to draw of each kind.")] = 20,
    method: Annotated[
        list[str] | None, typer.Option(help="Repeat for several. Default: power and elo.")
    ] = None,
) -> None:
    rows = {
        (kind, season, name): row
        for kind, game in GAMES.items()
        for name in method or ("power", "elo")
        for season, row in untuned_and_fitted(game, name, leagues).items()
    }
    print(pd.DataFrame(rows).T.sort_index().round(3).to_string())


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
