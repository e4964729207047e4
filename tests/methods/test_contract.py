"""What `Method.rate` promises, checked for every method on real seasons."""

from datetime import date

import numpy as np
import pytest

from ranking_core.leagues import LEAGUES
from ranking_core.leagues.evidence import as_days
from ranking_core.methods import method_of
from ranking_core.methods.core.walk import fixtures_of

DAYS = [date(2022, 1, 4), date(2022, 3, 8), date(2022, 3, 19), date(2022, 6, 13)]
PAIRS = [(name, method) for name in ("nba", "test-men", "t20i-women") for method in LEAGUES[name].methods]


@pytest.mark.parametrize(("league", "name"), PAIRS)
def test_a_day_needs_nothing_that_was_unknown_on_it(real_seasons, league, name):
    method, seasons = method_of(LEAGUES[league], name), real_seasons(league)
    before, evidence = seasons[2021], seasons[2022]
    state = method.rate(before, np.array([before.next_first_day]), method.defaults, {}).state
    days = as_days(DAYS)
    together = method.rate(evidence, days, method.defaults, state)
    for row, day in enumerate(DAYS):
        alone = method.rate(evidence.as_of(day), days[[row]], method.defaults, state)
        is_ranked = together.is_ranked[row]
        assert is_ranked.any()
        np.testing.assert_array_equal(alone.is_ranked[0], is_ranked)
        np.testing.assert_allclose(alone.rating[0, is_ranked], together.rating[row, is_ranked], atol=1e-7)

        games = evidence.schedule[as_days(evidence.schedule["game_date"]) == days[row]]
        chances = together.forecast(fixtures_of(games, days)).home_win_probability
        blind = alone.forecast(fixtures_of(games, days[[row]])).home_win_probability
        np.testing.assert_allclose(blind, chances, atol=1e-7)
        assert ((chances > 0) & (chances < 1)).all()
