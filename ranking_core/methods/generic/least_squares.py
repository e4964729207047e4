"""Margins as a linear model: the home rating, less the away rating, plus home advantage, plus normal noise.

The unknowns are one rating per team and then home advantage, in the margins' units.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import scipy
from scipy.special import log_ndtr, ndtr

from ranking_core.leagues import League
from ranking_core.leagues.evidence import Evidence, Floats, Ints
from ranking_core.methods.core.method import Fixtures, Forecasts, Parameters
from ranking_core.methods.core.search import converged
from ranking_core.methods.core.walk import Rate, walk_seasons
from ranking_core.methods.generic.tallies import Tallies

MOST_CERTAIN_Z = 2.5
"""No margin is taken to mean more than 99.4%."""
BASKETBALL_SD_BOUNDS = (8.0, 30.0)
SD_BOUNDS = (3.0, 300.0)
"""In standard points. Another game may be anything from a procession to a toss."""
_NUDGE = 1e-10


def normal_equations(tallies: Tallies, first_day: Ints, end_day: Ints) -> tuple[Floats, Floats]:
    """X'X and X'y for each day. A game counts from its `first_day` up to its `end_day`, indices of days."""
    size = tallies.teams + 1
    # A game's row of X has three entries. Its margin rides along as a fourth, which makes X'y a last column.
    ones = np.ones_like(tallies.home)
    columns = np.column_stack([tallies.home, tallies.away, ones * (size - 1), ones * size])
    entries = np.column_stack([ones, -ones, tallies.is_hosted, tallies.margin])
    cells = columns[:, :3, None] * (size + 1) + columns[:, None, :]
    products = entries[:, :3, None] * entries[:, None, :]

    steps = np.zeros((len(tallies.days) + 1, size * (size + 1)))
    np.add.at(steps, (first_day[:, None, None], cells), products)
    np.subtract.at(steps, (end_day[:, None, None], cells), products)
    sums = steps.cumsum(axis=0, out=steps)[:-1].reshape(-1, size, size + 1)
    return sums[..., :-1], sums[..., -1]


def solve_each(matrix: Floats, vector: Floats) -> Floats:
    """One linear system a day, in one call."""
    return np.asarray(np.linalg.solve(matrix, vector[..., None])[..., 0], dtype=np.float64)


def smallest_solution(gram: Floats, moment: Floats, teams: int) -> Floats:
    """Each day's Moore-Penrose solution, where the first `teams` unknowns are ratings.

    Once the schedule links everyone, only the common level of the ratings is free, and a plain solve with
    that level pinned does the job. The slow pseudo-inverse is kept for the few days before.
    """
    pinned = gram.copy()
    pinned[:, :teams, :teams] += 1 / max(teams, 1)
    pivots = np.linalg.cholesky(pinned + _NUDGE * np.eye(moment.shape[1])).diagonal(axis1=1, axis2=2)
    is_singular = pivots.min(axis=1, initial=1.0) < _NUDGE**0.25
    pinned[is_singular] = np.eye(moment.shape[1])
    solution = solve_each(pinned, moment)
    inverse = np.linalg.pinv(gram[is_singular], rtol=_NUDGE, hermitian=True)
    solution[is_singular] = np.matvec(inverse, moment[is_singular])
    return solution


def normal_forecasts(solution: Floats, unit: Floats, margin_sd: float) -> Callable[[Fixtures], Forecasts]:
    """Forecasts in standard points, from days by unknowns: a win is a normal margin above zero."""
    solution = solution / unit[:, None]

    def forecast(fixtures: Fixtures) -> Forecasts:
        gap = solution[fixtures.day, fixtures.home] - solution[fixtures.day, fixtures.away]
        home = np.where(fixtures.is_neutral, 0.0, solution[fixtures.day, -1])
        margin = gap + home
        probability = ndtr((margin / margin_sd).clip(-MOST_CERTAIN_Z, MOST_CERTAIN_Z))
        return Forecasts(probability, np.zeros(len(gap)), margin, parts={"teams": gap, "home": home})

    return forecast


def forecast_margins(rate: Rate, seasons: Sequence[Evidence], parameters: Parameters) -> pd.DataFrame:
    """Every game's real `home_margin`, with the `forecast` of it as of its own date."""
    return pd.concat(
        pd.DataFrame(
            {"home_margin": games["home_margin"], "forecast": ratings.forecast(fixtures).home_margin}
        )
        for games, fixtures, ratings in walk_seasons(rate, seasons, parameters)
    )


def best_margin_sd(margins: pd.DataFrame, league: League) -> tuple[float, float]:
    """The least mean log loss that these forecast margins allow, and the `margin_sd` that gives it."""
    toward_winner = (margins["forecast"] * np.sign(margins["home_margin"])).to_numpy()
    best = scipy.optimize.minimize_scalar(
        lambda sd, margin: -log_ndtr((margin / sd).clip(-MOST_CERTAIN_Z, MOST_CERTAIN_Z)).mean(),
        bounds=BASKETBALL_SD_BOUNDS if league.sport == "basketball" else SD_BOUNDS,
        args=(toward_winner,),
    )
    return float(converged(best, "a margin's spread").fun), float(best.x)
