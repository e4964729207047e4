"""Turns a method's arrays into the rows that are published."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints, as_days
from ranking_core.methods.core.method import Ratings
from ranking_core.methods.core.walk import fixtures_of

DECIMALS = 9
"""Rounding makes ratings that differ by floating-point noise alone equal, so that they share a rank."""
RUNNING_TOTALS = ("results_points", "market_points", "injuries_points", "roster_points")
"""They add up to the rating, so their changes between two dates say why it moved."""
DETAILS = ("offence", "defence", "full_strength_rating", "prior", "tonight_rating", *RUNNING_TOTALS)
PLAYER_DECIMALS = 2
CHANCE_DECIMALS = 3


def rating_rows(evidence: Evidence, days: Days, ratings: Ratings, is_shown: Bools) -> pd.DataFrame:
    """A row per ranked team, on those of the rated `days` that are shown."""
    is_listed = _ranked(evidence, ratings) & is_shown[:, None]
    day, team = np.nonzero(is_listed)
    values = {"rating": ratings.rating, "rating_sd": ratings.rating_sd}
    values |= {name: ratings.details.get(name) for name in DETAILS}
    numbers = {name: array[day, team].round(DECIMALS) for name, array in values.items() if array is not None}
    return pd.DataFrame(
        {
            "as_of": days[day],
            "team": _named(evidence, team),
            "rank": _ranks(day, numbers["rating"]),
            "games": ratings.games[day, team],
            **numbers,
        }
    )


def player_rows(evidence: Evidence, days: Days, ratings: Ratings, is_shown: Bools) -> pd.DataFrame:
    """A row per player on a team, on those of the rated `days` that are shown and have a table.

    The figures are rounded before they are ranked, and offence and defence still add up to the rating.
    """
    if ratings.players is None or ratings.players.empty:
        return pd.DataFrame()
    has_table = is_shown & _ranked(evidence, ratings).any(axis=1)
    players = ratings.players[has_table[ratings.players["day"].to_numpy()]].sort_values(["day", "player"])
    day = players["day"].to_numpy(dtype=np.int64)
    rating, offence = _rounded(players["rating"]), _rounded(players["offence"])
    return pd.DataFrame(
        {
            "as_of": days[day],
            "player_id": players["player"].to_numpy(),
            "team": _named(evidence, players["team"].to_numpy()),
            "rank": _ranks(day, rating),
            "rating": rating,
            "offence": offence,
            "defence": _rounded(rating - offence),
            **{name: _rounded(players[name]) for name in ("rating_sd", "minutes", "value_points")},
            "status": players["status"].astype("str").array,
            **{
                name: _rounded(players[name], CHANCE_DECIMALS)
                for name in ("play_probability", "availability")
            },
            "return_date": as_days(players["return_date"]),
            "is_out_for_season": players["is_out_for_season"].to_numpy(dtype=bool),
        }
    )


def forecast_rows(evidence: Evidence, days: Days, ratings: Ratings, games: pd.DataFrame) -> pd.DataFrame:
    """A row per game: as of its own date, or as of the last of `days` if it comes later."""
    fixtures = fixtures_of(games, days)
    forecasts = ratings.forecast(fixtures)
    values = forecasts._asdict() | {f"{part}_points": points for part, points in forecasts.parts.items()}
    return pd.DataFrame(
        {
            "game_id": games["game_id"].array,
            "game_date": fixtures.game_date,
            "as_of": days[fixtures.day],
            "home_team": _named(evidence, fixtures.home),
            "away_team": _named(evidence, fixtures.away),
            **{
                name: array.round(DECIMALS) for name, array in values.items() if isinstance(array, np.ndarray)
            },
        }
    )


def _ranked(evidence: Evidence, ratings: Ratings) -> Bools:
    """Where a league declares its teams, a table has exactly those of its season."""
    if not evidence.league.teams:
        return ratings.is_ranked
    is_in_season: Bools = ratings.is_ranked.any(axis=1, keepdims=True) & evidence.is_declared
    return is_in_season


def _named(evidence: Evidence, teams: Ints) -> pd.api.extensions.ExtensionArray:
    return pd.array(evidence.teams, dtype="str").take(teams)


def _rounded(values: ArrayLike, decimals: int = PLAYER_DECIMALS) -> Floats:
    """In two steps, so that noise does not decide which way a half goes. Adding zero turns -0 into 0."""
    rounded: Floats = np.asarray(values, dtype=float).round(DECIMALS).round(decimals) + 0.0
    return rounded


def _ranks(day: Ints, rating: Floats) -> Ints:
    """Within each day, from 1; equal ratings share the better rank. `day` is ascending."""
    order = np.lexsort((-rating, day))
    place = np.arange(len(order))
    is_new_value = (np.diff(rating[order], prepend=np.nan) != 0) | (np.diff(day, prepend=-1) != 0)
    ranks = np.empty_like(place)
    ranks[order] = np.maximum.accumulate(place * is_new_value) - np.searchsorted(day, day) + 1
    return ranks
