"""Mornings of past NBA seasons, each with what was known then and how the season ended."""

from collections.abc import Callable, Collection, Iterator
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd

from ranking_core.jobs.publish.raters import raters_for
from ranking_core.jobs.publish.simulate import strengths_of
from ranking_core.jobs.session import open_database
from ranking_core.leagues import NBA
from ranking_core.leagues.evidence import as_days
from ranking_core.leagues.nba_formats import Format
from ranking_core.methods.core.method import State
from ranking_core.settings import Settings
from ranking_core.simulation import market
from ranking_core.simulation.arrays import Floats, Ints
from ranking_core.simulation.situation import WINS_FOR_A_SERIES, Situation, situation_on
from ranking_core.simulation.strengths import Strengths
from ranking_core.store.facts.evidence import read_evidence, stored_seasons
from ranking_core.store.results.season_odds import read_games, read_title_odds


class Morning(NamedTuple):
    """The arrays are by team."""

    season: int
    share_played: float | None
    """Of the regular season. None for a morning that is here because the bookmakers priced it."""
    situation: Situation
    strengths: Strengths
    market_title_probability: Floats
    wins: Ints
    rounds: Ints
    """How many rounds of the playoffs the team reached, counting the title as a fifth."""


def mornings(
    settings: Settings, seasons: Collection[int], shares: Collection[float], rules_of: Callable[[int], Format]
) -> Iterator[Morning]:
    """At each of the `shares` of a season, and on each later date with title odds.

    `power` walks through history once, as `rankings rate` would have it do.
    """
    with open_database(settings) as database:
        [rater] = raters_for(database, settings, NBA, ["power"])
        state: State = {}
        for season in stored_seasons(database, NBA):
            if season > max(seasons):
                return
            evidence, games = read_evidence(database, NBA, season), read_games(database, season)
            chosen = _chosen_days(games, evidence.futures, shares) if season in seasons and len(games) else []
            days = np.unique(as_days([*(day for day, _ in chosen), NBA.first_day(season + 1)]))
            for stretch, ratings in rater.rate(evidence, days, state):
                state = ratings.state
                for day, share in chosen:
                    for row in np.flatnonzero(stretch == np.datetime64(day)).tolist():
                        rules = rules_of(season)
                        prices = read_title_odds(database, day).set_index("team")["title_odds"]
                        yield Morning(
                            season,
                            share,
                            situation_on(day, rules, games),
                            strengths_of(rules, evidence, ratings, day, row),
                            market.title_chances(prices).reindex(rules.teams).to_numpy(),
                            *_outcome(situation_on(NBA.last_day(season), rules, games)),
                        )


def _chosen_days(
    games: pd.DataFrame, futures: pd.DataFrame, shares: Collection[float]
) -> list[tuple[date, float | None]]:
    regular = games.loc[games["stage"] == "regular", "game_date"]
    priced = futures.loc[futures["title_odds"].notna(), "date"].drop_duplicates()
    priced = priced[priced.between(regular.min(), games["game_date"].max(), inclusive="right")]
    return [
        *((regular.quantile(s, interpolation="lower").date(), s) for s in shares),
        *((day, None) for day in priced.dt.date),
    ]


def _outcome(end: Situation) -> tuple[Ints, Ints]:
    series = end.playoffs.wins_over
    rounds = (series + series.T).any(axis=1) + (series == WINS_FOR_A_SERIES).sum(axis=1)
    return end.played.wins[:, 0].astype(int), rounds
