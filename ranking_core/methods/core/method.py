"""What every method takes and gives. The nightly run, a replay of history and a refit all call this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd
from numpy.typing import NDArray

from ranking_core.leagues import League
from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints, as_days

Parameters = Mapping[str, float]
State = Mapping[str, NDArray[Any]]
"""What a method carries into the next season: plain arrays, with teams by name. Empty at the very start."""


class Fixtures(NamedTuple):
    """Pairings to forecast, one per element. They need not be on the schedule."""

    day: Ints
    """Which of the rated days it is forecast as of."""
    game_date: Days
    home: Ints
    away: Ints
    is_neutral: Bools
    is_postseason: Bools


class Forecasts(NamedTuple):
    """One element per fixture. The away side has what the two probabilities leave."""

    home_win_probability: Floats
    draw_probability: Floats
    home_margin: Floats | None = None
    total: Floats | None = None
    parts: Mapping[str, Floats] = {}
    """Points from `teams`, `home`, `rest` and `absences`, which add up to `home_margin`."""


@dataclass(frozen=True)
class Ratings:
    """Arrays of days by teams. Higher is better."""

    rating: Floats
    games: Ints
    """How many games stand behind the rating."""
    is_ranked: Bools
    """A day on which nobody is ranked publishes no table, and the last one stands."""
    forecast: Callable[[Fixtures], Forecasts]
    rating_sd: Floats | None = None
    details: Mapping[str, Floats] = field(default_factory=dict)
    """Those of `tables.DETAILS` that the method has."""
    players: pd.DataFrame | None = None
    """A row per `day`, as an index into those rated, and `player` who is on a `team`, with the columns of
    `rankings.players`."""
    outlook: Callable[[int, Ints], Floats] | None = None
    """As of one of the rated days: each team's expected rating on some days ahead, as those by teams."""
    state: State = field(default_factory=dict)
    """As of the last day. It is kept when that day is the first of the next season."""


def result_days(evidence: Evidence) -> Days:
    return as_days(evidence.played["counts_from"])


@dataclass(frozen=True)
class Method:
    rate: Callable[[Evidence, Days, Parameters, State], Ratings]
    """Ratings as of each of some ascending days, from the season's first day to the next season's first.

    A day's result must not depend on which other days are asked for, nor on anything that
    `Evidence.as_of` hides on that day.
    """
    defaults: Parameters
    """Untuned constants, for the time before the first fit."""
    fit: Callable[[Sequence[Evidence], Parameters], Parameters]
    """New parameters from consecutive seasons, oldest first, starting the search from the present ones."""
    fit_seasons: int = 6
    """How many of the latest seasons a fit wants."""
    carries_state: bool = False
    input_days: Callable[[Evidence], Days] = result_days
    """The dates on which an input changes, in any order. Only those get a table in `rankings.history`."""
    adapt: Callable[[Method, League], Method] | None = None
    """Gives the method as it should serve a league, where that depends on the league."""
