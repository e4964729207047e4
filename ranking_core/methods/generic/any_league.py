"""Suits a method whose constants were made for basketball to a league of any other game.

Such a method forecasts in standard points, in which a typical margin is `STANDARD_MARGIN`, and without
draws. What the league is really like is learned as of each day, from that season's games and these priors:

- `usual_margin`: the root mean square of the margins, in the league's own units. Zero until it is known.
- `usual_draws`: the share of games that are drawn.
- `home_games`: how many games' weight holds home advantage near the method's own constant.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from ranking_core.leagues import League
from ranking_core.leagues.evidence import Days, Evidence, Floats, as_days
from ranking_core.methods.core.method import Fixtures, Forecasts, Method, Parameters, Ratings, State
from ranking_core.methods.generic.tallies import STANDARD_MARGIN, USUAL_DRAWS, Tallies

USUAL = {"usual_margin": 0.0, "usual_draws": USUAL_DRAWS, "home_games": 40.0}
DRAW_GAMES = 20
"""How many games' weight `usual_draws` has."""
USUAL_CLOSENESS = 0.3 * 0.7
"""The product of the two sides' chances in a game that is drawn as often as the league's average one."""
MOST_HOME_GAMES = 300
"""A fit earns home advantage no more weight than this, so that it can still change."""


def for_any_league(method: Method, league: League) -> Method:
    """A `Method.adapt`."""
    if league.sport == "basketball":
        return method

    def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
        evidence = _with_margins(evidence, parameters)
        if "usual_margin" in state:
            parameters = {**parameters, "usual_margin": state["usual_margin"].item()}
        ratings, tallies = method.rate(evidence, days, parameters, state), Tallies.of(evidence, days)

        def forecast(fixtures: Fixtures) -> Forecasts:
            forecasts = _with_home_learned(ratings.forecast(fixtures), fixtures, tallies, parameters)
            forecasts = _with_draws(forecasts, _draw_share(tallies, parameters)[fixtures.day])
            if league.sport == "cricket":
                return Forecasts(forecasts.home_win_probability, forecasts.draw_probability)
            return _in_own_units(forecasts, tallies.unit(parameters)[fixtures.day])

        usual = {"usual_margin": tallies.usual_margin(parameters)[-1:]} if method.carries_state else {}
        return replace(ratings, forecast=forecast, state={**ratings.state, **usual})

    def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
        seasons = [_with_margins(evidence, parameters) for evidence in seasons]
        games = pd.concat(evidence.played for evidence in seasons)
        usual_margin = float(np.sqrt((games["home_margin"] ** 2).mean()))
        if not usual_margin > 0:
            return parameters
        standard = [_stretched(evidence, STANDARD_MARGIN / usual_margin) for evidence in seasons]
        draws, hosted = (games["home_margin"] == 0).sum(), (~games["is_neutral"]).sum()
        return {
            **parameters,
            **method.fit(standard, {**parameters, "usual_margin": STANDARD_MARGIN}),
            "usual_margin": usual_margin,
            "usual_draws": float(draws + DRAW_GAMES * USUAL_DRAWS) / (len(games) + DRAW_GAMES),
            "home_games": max(parameters["home_games"], float(min(hosted, MOST_HOME_GAMES))),
        }

    return replace(method, rate=rate, fit=fit, defaults={**method.defaults, **USUAL})


def _with_margins(evidence: Evidence, parameters: Parameters) -> Evidence:
    """In cricket, the league's own matches with a result, each won by 1.

    Only those that ended in this season count, unless a ranking was asked for with a span, `window_days`.
    """
    if evidence.league.sport != "cricket":
        return evidence
    games = evidence.played[evidence.played["home_result"].notna()]
    if "window_days" not in parameters:
        ends = as_days(games["counts_from"])
        games = games[(ends > evidence.first_day) & (ends <= evidence.next_first_day)]
    return replace(evidence, games=games.assign(home_margin=2 * games["home_result"] - 1))


def _stretched(evidence: Evidence, factor: float) -> Evidence:
    return replace(evidence, games=evidence.games.assign(home_margin=evidence.games["home_margin"] * factor))


def _with_home_learned(
    forecasts: Forecasts, fixtures: Fixtures, tallies: Tallies, parameters: Parameters
) -> Forecasts:
    """Moves `home_logit` toward the home sides' record. A method without one solves for home advantage."""
    if "home_logit" not in parameters or forecasts.home_margin is None:
        return forecasts
    weight, usual = parameters["home_games"], parameters["home_logit"]
    wins = tallies.total(tallies.is_hosted & (tallies.margin > 0)) + weight * expit(usual)
    losses = tallies.total(tallies.is_hosted & (tallies.margin < 0)) + weight * expit(-usual)
    shift = (np.log(wins / losses) - usual)[fixtures.day] * ~fixtures.is_neutral
    return forecasts._replace(
        home_win_probability=expit(logit(forecasts.home_win_probability) + shift),
        home_margin=forecasts.home_margin + parameters["points_per_logit"] * shift,
    )


def _draw_share(tallies: Tallies, parameters: Parameters) -> Floats:
    draws = tallies.total(tallies.margin == 0) + DRAW_GAMES * parameters["usual_draws"]
    return draws / (tallies.total(1.0) + DRAW_GAMES) * tallies.league.allows_draws


def _with_draws(forecasts: Forecasts, share: Floats) -> Forecasts:
    """Davidson's model (1970): a draw's weight goes with the geometric mean of the two sides' chances."""
    home = forecasts.home_win_probability
    weight = share * np.sqrt(home * (1 - home) / USUAL_CLOSENESS)
    draw = weight / (weight + 1 - share)
    return forecasts._replace(home_win_probability=home * (1 - draw), draw_probability=draw)


def _in_own_units(forecasts: Forecasts, unit: Floats) -> Forecasts:
    return forecasts._replace(
        home_margin=None if forecasts.home_margin is None else forecasts.home_margin * unit,
        parts={name: points * unit for name, points in forecasts.parts.items()},
    )
