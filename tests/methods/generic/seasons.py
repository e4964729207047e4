"""Small seasons, written out or drawn at random."""

from datetime import date

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import DAY, Evidence
from ranking_core.leagues.records import BOX_STATS
from ranking_core.methods import method_of

NBA = shipped()["nba"]
TEAMS = ("ATL", "BOS", "CHI", "DAL", "DEN", "DET")
OPENING = np.datetime64(date(2023, 11, 1))

games = st.lists(
    st.tuples(
        st.integers(0, 5),
        st.permutations(range(len(TEAMS))),
        st.integers(-70, 70).filter(bool),
        st.booleans(),
    ).map(lambda game: (game[0], *game[1][:2], *game[2:])),
    min_size=1,
    max_size=25,
)


def season_of(games, odds=()):
    """A game is its day from opening night, home, away, home margin and whether it is neutral."""
    table = pd.DataFrame(games, columns=["day", "home", "away", "home_margin", "is_neutral"])
    table = table.sort_values("day", kind="stable", ignore_index=True)
    dates = pd.Series(OPENING + table.pop("day").to_numpy())
    table = table.assign(
        game_id=table.index.astype(str),
        league="nba",
        game_date=dates,
        stage="regular",
        counts_from=dates + pd.Timedelta(days=1),
        home_result=(table["home_margin"] > 0).astype(float),
        **{f"{side}_{stat}": np.nan for side in ("home", "away") for stat in BOX_STATS},
    )
    futures = pd.DataFrame(
        [(OPENING + day * DAY, team, float(price)) for day, team, price in odds],
        columns=["date", "team", "title_odds"],
    )
    return Evidence(NBA, 2024, TEAMS, table, futures)


def rated(name, evidence, days=(30,), state=None, **parameters):
    """`days` are dates, or counts of days from opening night."""
    method = method_of(NBA, name)
    days = days if isinstance(days, np.ndarray) else OPENING + np.array(days)
    return method.rate(evidence, days, {**method.defaults, **parameters}, state or {})
