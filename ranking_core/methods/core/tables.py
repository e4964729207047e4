"""Turns a method's arrays into the rows that are published."""

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints
from ranking_core.methods.core.method import Ratings
from ranking_core.methods.core.walk import fixtures_of

DECIMALS = 9
"""Rounding makes ratings that differ by floating-point noise alone equal, so that they share a rank."""
DETAILS = ("offence", "defence", "full_strength_rating", "prior")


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


def _ranks(day: Ints, rating: Floats) -> Ints:
    """Within each day, from 1; equal ratings share the better rank. `day` is ascending."""
    order = np.lexsort((-rating, day))
    place = np.arange(len(order))
    is_new_value = (np.diff(rating[order], prepend=np.nan) != 0) | (np.diff(day, prepend=-1) != 0)
    ranks = np.empty_like(place)
    ranks[order] = np.maximum.accumulate(place * is_new_value) - np.searchsorted(day, day) + 1
    return ranks
