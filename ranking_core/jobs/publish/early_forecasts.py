"""Replays the forecasts that the ledger bets at imported opening lines."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.raters import Rater, raters_for, states_at
from ranking_core.leagues import League
from ranking_core.leagues.evidence import as_days
from ranking_core.methods.core.tables import DECIMALS
from ranking_core.methods.core.walk import fixtures_of
from ranking_core.store.database import Database
from ranking_core.store.facts.evidence import read_evidence
from ranking_core.store.results import early_forecasts as store
from ranking_core.store.results.scorecard import refresh_ledger


def forecast_early(context: Context, league: League) -> None:
    """Adds those that are missing, for games that are rated. Rating a span again takes its own away."""
    database, method = context.database, league.methods[0]
    if league.sport != "basketball" or not store.has_imported_openings(database, league):
        return
    with database.lock(f"rate {league.name} {method}"), threadpool_limits(1):
        [rater] = raters_for(context, league, [method])
        with database.transaction():
            wanted = store.wanted(database, league, method)
        for _, of_season in wanted.groupby(wanted["game_date"].map(league.season_of)):
            first, last = of_season["game_date"].min(), of_season["game_date"].max()
            forecasts = list(_forecasts(database, league, rater, league.season_of(first), of_season))
            with database.transaction():
                for rows in forecasts:
                    store.add(database, league, method, rows)
                refresh_ledger(database, league, first, last)


def _forecasts(
    database: Database, league: League, rater: Rater, season: int, wanted: pd.DataFrame
) -> Iterator[pd.DataFrame]:
    """A line that opened before its season's first day has none."""
    mornings = wanted[wanted["as_of"] >= league.first_day(season)].set_index("game_id")["as_of"]
    if mornings.empty:
        return
    evidence = read_evidence(database, league, season)
    games = evidence.schedule[evidence.schedule["game_id"].isin(mornings.index)]
    as_of = as_days(list(games["game_id"].map(mornings)))
    state = states_at(database, league, [rater], season)[rater.name]
    for days, ratings in rater.rate(evidence, np.unique(as_of), state):
        is_served = np.isin(as_of, days)
        fixtures = fixtures_of(games[is_served], days)._replace(day=np.searchsorted(days, as_of[is_served]))
        figures = ratings.forecast(fixtures)._asdict().items()
        yield pd.DataFrame(
            {
                "game_id": games["game_id"].array[is_served],
                "game_date": fixtures.game_date,
                "as_of": as_of[is_served],
                "home_team": [evidence.teams[team] for team in fixtures.home],
                **{name: array.round(DECIMALS) for name, array in figures if isinstance(array, np.ndarray)},
            }
        )
