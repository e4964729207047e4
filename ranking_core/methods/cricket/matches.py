"""Cricket matches as arrays, and the questions that every method asks of them."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.evidence import DAY, Bools, Days, Evidence, Floats, Ints, as_days
from ranking_core.methods.core.method import Parameters, State

FORMATS = ("test", "odi", "t20i")
MIN_MATCHES = 8.0
ELIGIBILITY = {"window_days": 1461.0, "min_matches": MIN_MATCHES}
"""To be ranked, a team needs `min_matches` that began in the last `window_days`, which are four years."""


class Matches(NamedTuple):
    """One element per match, in the order in which they ended. Most columns are those of `Evidence.games`."""

    format: Ints
    """Its place in `FORMATS`."""
    game_date: Days
    counts_from: Days
    home: Ints
    away: Ints
    is_neutral: Bools
    home_result: Floats
    is_draw: Bools
    is_by_innings: Bools
    margin_runs: Floats
    margin_wickets: Floats

    def where(self, is_kept: Bools) -> Self:
        return type(self)._make(column[is_kept] for column in self)

    @property
    def season(self) -> Ints:
        """The year in which each ended. One that counts from 1 January is the old year's last."""
        return (self.counts_from - DAY).astype("datetime64[Y]").astype(np.int64) + 1970

    @property
    def winner(self) -> Ints:
        return np.where(self.home_result == 1, self.home, self.away)

    @property
    def loser(self) -> Ints:
        return np.where(self.home_result == 1, self.away, self.home)


def all_formats(evidence: Evidence, last_day: np.datetime64) -> Matches:
    """The matches that count as of `last_day`."""
    matches = _with_result(evidence)
    return matches.where(matches.counts_from <= last_day)


def own_format(evidence: Evidence, last_day: np.datetime64) -> Matches:
    matches = _with_result(evidence)
    return matches.where((matches.counts_from <= last_day) & (matches.format == format_of(evidence.league)))


def format_of(league: League) -> int:
    return FORMATS.index(str(league.format))


@lru_cache(maxsize=1)
def _with_result(evidence: Evidence) -> Matches:
    """A match with no result says nothing, and a missing margin is 0. Each method asks for these in turn."""
    games = evidence.games
    result = games["result"].to_numpy(object)
    matches = Matches(
        format=pd.Index(FORMATS).get_indexer(pd.Index(games["format"])).astype(np.int64),
        game_date=as_days(games["game_date"]),
        counts_from=as_days(games["counts_from"]),
        home=games["home"].to_numpy(np.int64),
        away=games["away"].to_numpy(np.int64),
        is_neutral=games["is_neutral"].to_numpy(bool),
        home_result=games["home_result"].to_numpy(float),
        is_draw=result == "draw",
        is_by_innings=result == "innings",
        margin_runs=np.nan_to_num(games["margin_runs"].to_numpy(float)),
        margin_wickets=np.nan_to_num(games["margin_wickets"].to_numpy(float)),
    )
    return matches.where(~np.isnan(matches.home_result))


def is_news(matches: Matches, evidence: Evidence, state: State) -> Bools:
    """Which matches the state has not seen. An empty state has seen none, however long ago they were."""
    return (matches.counts_from > evidence.first_day) | (not state)


def carried(state: State, name: str, teams: tuple[str, ...], otherwise: Floats) -> Floats:
    """A state's array by team, in this season's order of teams. Those it lacks get `otherwise`'s."""
    known = dict(zip(state["teams"].tolist(), state[name], strict=True)) if state else {}
    values = [known.get(team, default) for team, default in zip(teams, otherwise, strict=True)]
    return np.array(values, dtype=float).reshape(otherwise.shape)


def window_start(days: Days, parameters: Parameters) -> Days:
    return days - np.timedelta64(int(parameters["window_days"]), "D")


def window_totals(
    matches: Matches, days: Days, since: Days, cell: Ints, cells: int, amount: Floats | float = 1.0
) -> Floats:
    """Days by `cells`: each match that has ended, and began `since` or later, adds `amount` to its `cell`."""
    enters = np.searchsorted(days, matches.counts_from)
    leaves = np.maximum(np.searchsorted(since, matches.game_date, side="right"), enters)
    changes = np.zeros((len(days) + 1, cells))
    np.add.at(changes.ravel(), enters * cells + cell, amount)
    np.subtract.at(changes.ravel(), leaves * cells + cell, amount)
    return changes[:-1].cumsum(axis=0)


def matches_played(matches: Matches, days: Days, since: Days, teams: int) -> Ints:
    at_home, away = (
        window_totals(matches, days, since, side, teams) for side in (matches.home, matches.away)
    )
    return (at_home + away).astype(np.int64)


def has_played_enough(played: Ints, parameters: Parameters) -> Bools:
    """Where everyone plays little, as in women's Tests, a third of the busiest team's matches is enough."""
    busiest = played.max(axis=1, keepdims=True, initial=1)
    is_enough: Bools = played >= np.minimum(parameters["min_matches"], busiest / 3)
    return is_enough
