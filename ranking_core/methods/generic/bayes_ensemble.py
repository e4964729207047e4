"""Bayes Ensemble: least squares on recent margins, held near a prior that the title odds give.

The docs name the article that it is from. Its constants are in standard points.

- `prior_weight`: λ, how many games' worth of evidence the prior is. Larger holds ratings nearer to it.
- `window`: a game counts while it is among this many latest games of either team.
- `home_points`: where each night's estimate of home advantage starts from.
- `carry_over`: the share of last season's ratings that is the prior when there are no odds.
- `margin_sd`: the spread of a game's margin around its forecast.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints, as_days
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.core.walk import walk_seasons
from ranking_core.methods.generic.any_league import for_any_league
from ranking_core.methods.generic.least_squares import (
    best_margin_sd,
    forecast_margins,
    normal_equations,
    normal_forecasts,
)
from ranking_core.methods.generic.tallies import DECIMALS, Tallies, carried, has_begun, input_days

BEST_PRIOR = 10.0
"""The favourite's prior, in points. The longest shot has the opposite."""
HOME_WEIGHT = 150.0
"""Home advantage moves by about a point from year to year, and a game by about twelve: 12² games' worth."""
PRIOR_WEIGHTS = (1, 2, 4, 6, 8, 11, 14, 18, 24, 32, 48)
"""The values of λ that cross-validation chooses among."""
DEFAULTS = {"prior_weight": 8.0, "window": 20.0, "home_points": 3.0, "carry_over": 0.6, "margin_sd": 13.0}


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    teams, unit = np.arange(tallies.teams), tallies.unit(parameters)
    last_season = carried(state, "points", evidence)
    odds_prior, has_odds = _prior_from_odds(evidence, days)
    prior = np.where(has_odds, odds_prior, parameters["carry_over"] * last_season)

    gram, moment = normal_equations(tallies, *_window(tallies, int(parameters["window"])))
    games = gram[:, teams, teams].astype(np.int64)
    home_weight = parameters.get("home_games", HOME_WEIGHT)
    weights = np.append(np.full(tallies.teams, parameters["prior_weight"]), home_weight)
    # Until a margin has been seen, the unit is not known, and no home advantage can be put in it.
    is_scaled = "usual_margin" not in parameters or tallies.usual_margin(parameters) > 0
    guess = np.column_stack([prior, parameters["home_points"] * unit * is_scaled])
    inverse = np.linalg.inv(gram + np.diag(weights))
    solution = np.matvec(inverse, moment + weights * guess).round(DECIMALS)

    # Ratings are points above the average team, so the doubt about their common level is left out.
    members = tallies.is_member.sum(axis=1, keepdims=True).clip(2)
    variance = inverse[:, teams, teams] - 1 / (members * parameters["prior_weight"])
    return Ratings(
        rating=solution[:, :-1],
        games=games,
        is_ranked=tallies.is_member & (has_begun(games) | has_odds | last_season.any()),
        forecast=normal_forecasts(solution, unit, parameters["margin_sd"]),
        rating_sd=(parameters["margin_sd"] * unit[:, None] * np.sqrt(variance)).round(DECIMALS),
        details={"prior": prior},
        state={"teams": np.array(evidence.teams), "points": solution[-1, :-1]},
    )


def _title_odds(evidence: Evidence) -> pd.DataFrame:
    futures = evidence.futures.reindex(columns=["date", "team", "title_odds"])
    return futures[futures["title_odds"].notna()]


def _prior_from_odds(evidence: Evidence, days: Days) -> tuple[Floats, Bools]:
    """Each day's prior from its latest odds, and whether there are any. Unpriced teams share last place."""
    priced = _title_odds(evidence)
    dates, date_of_price = np.unique(as_days(priced["date"]), return_inverse=True)
    american = priced["title_odds"].to_numpy(float)
    payout = np.full((len(dates) + 1, len(evidence.teams)), np.inf)
    payout[date_of_price + 1, priced["team"].to_numpy(np.int64)] = np.where(
        american > 0, american / 100, -100 / american
    )
    place = pd.DataFrame(payout).rank(axis="columns").to_numpy()
    prior = BEST_PRIOR * (1 - 2 * (place - 1) / max(len(evidence.teams) - 1, 1))
    latest = np.searchsorted(dates, days, side="right")
    return prior[latest], latest[:, None] > 0


def _window(tallies: Tallies, size: int) -> tuple[Ints, Ints]:
    """For each game, the first of the days on which it counts, and the first on which it no longer does."""
    first_day = np.searchsorted(tallies.days, tallies.counts_from)
    sides = np.column_stack([tallies.home, tallies.away]).ravel()
    # A game leaves one team's window when the game that comes `size` later for that team arrives.
    leaves = pd.Series(first_day.repeat(2)).groupby(sides).shift(-min(size, len(sides)))
    return first_day, leaves.fillna(len(tallies.days)).to_numpy(np.int64).reshape(-1, 2).max(axis=1)


def input_and_odds_days(evidence: Evidence) -> Days:
    return np.append(input_days(evidence), as_days(_title_odds(evidence)["date"]))


def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
    """Chooses λ by time-ordered cross-validation: each game is forecast from the games before it."""
    games, league = pd.concat(evidence.played for evidence in seasons), seasons[0].league
    hosted = games.loc[~games["is_neutral"], "home_margin"]
    settled = {
        **parameters,
        "home_points": float(hosted.mean()) if len(hosted) else parameters["home_points"],
        "carry_over": _fit_carry_over(seasons, parameters),
    }
    (_, margin_sd), prior_weight = min(
        (best_margin_sd(forecast_margins(rate, seasons, {**settled, "prior_weight": weight}), league), weight)
        for weight in PRIOR_WEIGHTS
    )
    return {**settled, "prior_weight": float(prior_weight), "margin_sd": margin_sd}


def _fit_carry_over(seasons: Sequence[Evidence], parameters: Parameters) -> float:
    """The slope of a season's margins on the gaps in last season's final ratings."""
    products = squares = 0.0
    for (_, _, ratings), following in zip(
        walk_seasons(rate, seasons[:-1], parameters), seasons[1:], strict=True
    ):
        last, games = carried(ratings.state, "points", following), following.played
        gap = last[games["home"]] - last[games["away"]]
        products += float(gap @ games["home_margin"].to_numpy())
        squares += float(gap @ gap)
    return float(np.clip(products / squares, 0, 1)) if squares else parameters["carry_over"]


METHOD = Method(
    rate,
    DEFAULTS,
    fit,
    fit_seasons=4,
    carries_state=True,
    input_days=input_and_odds_days,
    adapt=for_any_league,
)
