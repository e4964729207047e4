"""What `Method.rate` promises, for every method of every sport: on simulated seasons, and real ones."""

from datetime import date
from functools import cache

import numpy as np
import pandas as pd
import pytest

from benchmarks.simulated_league import LEAGUE, Game
from ranking_core.jobs.context import open_context
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import as_days
from ranking_core.methods import method_of
from ranking_core.methods.core.walk import fixtures_of
from ranking_core.store.facts.evidence import read_evidence
from tests.methods.cricket.worlds import CLUBS, tossed_seasons

REAL_DAYS = [date(2022, 1, 4), date(2022, 3, 8), date(2022, 3, 19), date(2022, 6, 13)]
LEAGUES = [shipped()[name] for name in ("nba", "test-men", "t20i-women")]


@pytest.fixture(scope="module")
def simulated_seasons(simulated):
    """Two seasons running. The simulated world has no clubs, and no league of bare scores."""

    @cache
    def seasons_of(league):
        if league == LEAGUE:
            return [season.evidence for season in Game(teams=8).seasons(2)]
        if league == CLUBS:
            return tossed_seasons()[-2:]
        with open_context(simulated) as context:
            return [read_evidence(context.database, league, season) for season in (2022, 2023)]

    return seasons_of


@pytest.mark.parametrize(
    ("league", "name"),
    [(league, name) for league in (*LEAGUES, CLUBS, LEAGUE) for name in league.available_methods],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_simulated_day_needs_nothing_that_was_unknown_on_it(simulated_seasons, league, name):
    before, evidence = simulated_seasons(league)
    game_days = np.unique(as_days(evidence.schedule["game_date"]))
    days = game_days[[0, len(game_days) // 2, -1]]
    is_ranked = check_days(method_of(league, name), before, evidence, days)
    assert is_ranked[1:].any(axis=1).all()


@pytest.mark.parametrize(
    ("league", "name"), [(league.name, name) for league in LEAGUES for name in league.methods]
)
def test_a_real_day_needs_nothing_that_was_unknown_on_it(real_seasons, league, name):
    method, seasons = method_of(shipped()[league], name), real_seasons(league)
    assert check_days(method, seasons[2021], seasons[2022], as_days(REAL_DAYS)).any(axis=1).all()


def check_days(method, before, evidence, days):
    """Rates the days together, with the season in view, and each alone and blind. Gives who is ranked."""
    state = method.rate(before, np.array([before.next_first_day]), method.defaults, {}).state
    together = method.rate(evidence, days, method.defaults, state)
    for row, day in enumerate(days):
        alone = method.rate(evidence.as_of(day.item()), days[[row]], method.defaults, state)
        is_ranked = together.is_ranked[row]
        np.testing.assert_array_equal(alone.is_ranked[0], is_ranked)
        for column in ("rating", "rating_sd", "games"):
            if (values := getattr(together, column)) is not None:
                blind = getattr(alone, column)[0, is_ranked]
                np.testing.assert_allclose(blind, values[row, is_ranked], atol=1e-7, err_msg=column)

        for name, values in together.details.items():
            np.testing.assert_allclose(
                alone.details[name][0, is_ranked], values[row, is_ranked], atol=1e-7, err_msg=name
            )
        if together.players is not None:
            seen = together.players[together.players["day"] == row].assign(day=0).reset_index(drop=True)
            pd.testing.assert_frame_equal(alone.players, seen, atol=1e-7)

        games = evidence.schedule[as_days(evidence.schedule["game_date"]) == day]
        seen, blind = (
            together.forecast(fixtures_of(games, days)),
            alone.forecast(fixtures_of(games, days[[row]])),
        )
        for column in ("home_win_probability", "draw_probability", "home_margin", "total"):
            if (values := getattr(seen, column)) is not None:
                np.testing.assert_allclose(getattr(blind, column), values, atol=1e-7, err_msg=column)
        home, draw = seen.home_win_probability, seen.draw_probability
        assert ((home > 0) & (home + draw < 1) & ((draw > 0) == evidence.league.allows_draws)).all()
        assert (seen.home_margin is None) == (evidence.league.sport == "cricket")
    return together.is_ranked
