"""How good forecasts were, and how sure one can be that some were better than others.

Scores are given a winner: the chance of a draw is divided out, and games without a winner are left out.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_expit, logit, stdtrit

from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.core.walk import Rate, walk_seasons

MEASURES = ("accuracy", "brier", "log_loss", "margin_rmse")
PICKS = ("spread", "total")


class Interval(NamedTuple):
    """A mean, and its 95% confidence interval."""

    mean: float
    low: float
    high: float


def paired_interval(differences: Floats) -> Interval:
    """Student's interval for the mean of game-by-game differences. One game gives no bounds."""
    mean, count = float(differences.mean()), len(differences)
    reach = float(stdtrit(count - 1, 0.975) * differences.std(ddof=1) / count**0.5) if count > 1 else np.nan
    return Interval(mean, mean - reach, mean + reach)


def log_losses(
    rate: Rate, seasons: Sequence[Evidence], parameters: Parameters, with_draws: bool = False
) -> pd.Series[float]:
    """The log loss of each game's forecast as of its own date, indexed by that date.

    `with_draws` scores a draw as a third outcome.
    """
    losses = []
    for games, fixtures, ratings in walk_seasons(rate, seasons, parameters):
        forecasts, result = ratings.forecast(fixtures), games["home_result"].to_numpy()
        home = forecasts.home_win_probability / (1 - forecasts.draw_probability)
        chance, draw = np.where(result == 1, home, 1 - home), forecasts.draw_probability
        if with_draws:
            chance = np.where(result == 0.5, draw, chance * (1 - draw))
        is_scored = np.isin(result, (0, 0.5, 1) if with_draws else (0, 1))
        losses.append(pd.Series(-np.log(chance[is_scored]), index=games["game_date"][is_scored]))
    return pd.concat(losses)


def compare(forecasts: pd.DataFrame, against: str) -> pd.DataFrame:
    """A row per method, best first: its scores, and each one's difference from that of the method `against`.

    `forecasts` has a row for every method and game: `method`, `game_id`, the home side's `probability`,
    `has_home_won` and `margin_error`. With `total_error`, `spread_pick` and `total_pick`, which are 1 for a
    pick against the closing line that won and -1 for one that lost, those are scored too.
    """
    methods = dict(list(forecasts.sort_values("game_id").groupby("method")))
    baseline = _scores_by_game(methods[against])
    rows = []
    for method, games in methods.items():
        scores = _scores_by_game(games)
        row = {"method": method, "games": len(games), **{name: scores[name].mean() for name in MEASURES}}
        row |= {"calibration_slope": calibration_slope(games), "against": against}
        for name in MEASURES:
            columns = (f"{name}_difference{end}" for end in ("", "_low", "_high"))
            row |= zip(columns, paired_interval(scores[name] - baseline[name]), strict=True)
        rows.append(row | (_against_lines(games, methods[against]) if "total_error" in games else {}))
    return pd.DataFrame(rows).sort_values("log_loss", kind="stable", ignore_index=True)


def _scores_by_game(games: pd.DataFrame) -> dict[str, Floats]:
    """For each of `MEASURES`, a number per game whose mean is that measure."""
    winner = games["probability"].where(games["has_home_won"], 1 - games["probability"]).to_numpy()
    return {
        "accuracy": (1 + np.sign(winner - 0.5)) / 2,
        "brier": (1 - winner) ** 2,
        "log_loss": -np.log(winner),
        "margin_rmse": _rmse_by_game(games["margin_error"].to_numpy()),
    }


def _rmse_by_game(errors: Floats) -> Floats:
    """The square root's tangent at the mean, which is the delta method."""
    squares = errors**2
    rmse = np.sqrt(squares.mean())
    return (rmse + squares / rmse) / 2 if rmse else squares


def _against_lines(games: pd.DataFrame, baseline: pd.DataFrame) -> dict[str, float]:
    """A line may lack its total, so each figure is over the games that have what it needs."""
    ours, theirs = (some["total_error"].to_numpy(float) for some in (games, baseline))
    is_paired, difference = np.isfinite(ours + theirs), Interval(np.nan, np.nan, np.nan)
    if is_paired.any():
        difference = paired_interval(_rmse_by_game(ours[is_paired]) - _rmse_by_game(theirs[is_paired]))
    row = {"total_rmse": (games["total_error"] ** 2).mean() ** 0.5}
    row |= zip((f"total_rmse_difference{end}" for end in ("", "_low", "_high")), difference, strict=True)
    for name in PICKS:
        picks = games[f"{name}_pick"]
        row |= {f"{name}_picks": picks.count(), f"{name}_accuracy": (1 + picks.mean()) / 2}
    return row


def calibration_slope(games: pd.DataFrame) -> float:
    """The slope of a logistic regression of results on the forecasts' log odds. Below 1 is overconfident.

    NaN if the forecasts part wins from losses perfectly, as a handful can: the slope is then unbounded.
    """
    odds, has_won = logit(games["probability"].to_numpy()), games["has_home_won"].to_numpy(bool)
    wins, losses = odds[has_won], odds[~has_won]
    if not (len(wins) and len(losses) and wins.min() < losses.max() and losses.min() < wins.max()):
        return np.nan
    sign = np.where(has_won, 1, -1)

    def loss(line: Floats) -> float:
        return float(-log_expit(sign * (line[0] * odds + line[1])).mean())

    return float(minimize(loss, [1.0, 0.0], tol=1e-7).x[0])
