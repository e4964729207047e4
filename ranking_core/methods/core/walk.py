"""Walks a method through time: which days to rate, which games to forecast, and from what state."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Days, Evidence, as_days
from ranking_core.methods.core.method import Fixtures, Parameters, Ratings, State

Rate = Callable[[Evidence, Days, Parameters, State], Ratings]


def fixtures_of(games: pd.DataFrame, days: Days) -> Fixtures:
    """Each game as of its own date, which must be among `days`, or as of the last day if it comes later."""
    game_dates = as_days(games["game_date"])
    return Fixtures(
        day=np.searchsorted(days, np.minimum(game_dates, days[-1])),
        game_date=game_dates,
        home=games["home"].to_numpy(),
        away=games["away"].to_numpy(),
        is_neutral=games["is_neutral"].to_numpy(),
        is_postseason=games["stage"].isin(("play_in", "playoff")).to_numpy(),
    )


def walk_seasons(
    rate: Rate, seasons: Sequence[Evidence], parameters: Parameters
) -> Iterator[tuple[pd.DataFrame, Fixtures, Ratings]]:
    """For each season in turn: its final games, those games as fixtures, and the ratings on their dates."""
    state: State = {}
    for evidence in seasons:
        games = evidence.schedule[evidence.schedule["counts_from"].notna()]
        days = np.union1d(as_days(games["game_date"]), evidence.next_first_day)
        ratings = rate(evidence, days, parameters, state)
        state = ratings.state
        yield games, fixtures_of(games, days), ratings
