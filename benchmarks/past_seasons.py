"""Mornings of past seasons, each with what was known then and how the season ended."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.raters import raters_for
from ranking_core.jobs.publish.simulate import strengths_of
from ranking_core.leagues import League
from ranking_core.leagues.evidence import as_days
from ranking_core.leagues.rules import SeasonFormat
from ranking_core.methods.core.method import State
from ranking_core.simulation import market
from ranking_core.simulation.arrays import Bools, Floats, Ints
from ranking_core.simulation.situation import Situation, situation_on
from ranking_core.simulation.strengths import Strengths
from ranking_core.store.facts.evidence import read_evidence, stored_seasons
from ranking_core.store.results.season_odds import read_games, read_title_odds

Chooser = Callable[[pd.DataFrame, pd.DataFrame], list[tuple[date, float | None]]]
"""From a season's games and futures to its mornings, each with its `share_played`."""


class Morning(NamedTuple):
    """The arrays are by team."""

    season: int
    day: date
    share_played: float | None
    """Of the regular season. None for a morning that is here because the bookmakers priced it."""
    situation: Situation
    strengths: Strengths
    market_title_probability: Floats
    wins: Ints
    made_playoffs: Bools
    is_champion: Bools
    end: Situation


def mornings(
    context: Context, league: League, formats: Mapping[int, SeasonFormat], shares: Collection[float]
) -> Iterator[Morning]:
    """At each of the `shares` of the seasons in `formats`, and on each later date with title odds."""
    return chosen_mornings(context, league, formats, partial(_chosen_days, shares=shares))


def chosen_mornings(
    context: Context, league: League, formats: Mapping[int, SeasonFormat], choose: Chooser
) -> Iterator[Morning]:
    """`power` walks through history once, as `rankings rate` would have it do."""
    database = context.database
    [rater] = raters_for(context, league, ["power"])
    state: State = {}
    for season in stored_seasons(database, league):
        if season > max(formats):
            return
        evidence, games = read_evidence(database, league, season), read_games(database, league, season)
        chosen = choose(games, evidence.futures) if season in formats and len(games) else []
        days = np.unique(as_days([*(day for day, _ in chosen), league.first_day(season + 1)]))
        for stretch, ratings in rater.rate(evidence, days, state):
            state = ratings.state
            for day, share in chosen:
                for row in np.flatnonzero(stretch == np.datetime64(day)).tolist():
                    season_format = formats[season]
                    prices = read_title_odds(database, league, day).set_index("team")["title_odds"]
                    yield Morning(
                        season,
                        day,
                        share,
                        situation_on(day, season_format, games),
                        strengths_of(season_format, evidence, ratings, day, row),
                        market.title_chances(prices).reindex(list(season_format.teams)).to_numpy(),
                        *_outcome(situation_on(league.last_day(season), season_format, games)),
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


def _outcome(end: Situation) -> tuple[Ints, Bools, Bools, Situation]:
    wins = end.played.wins[:, 0].astype(int)
    teams = np.arange(len(wins))
    return wins, np.isin(teams, end.playoffs.series), teams == end.champion, end
