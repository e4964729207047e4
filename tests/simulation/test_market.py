from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ranking_core.simulation.market import is_current, title_chances


def test_fair_prices_are_left_alone():
    assert title_chances(pd.Series([-150, 300, 1700 / 3])).tolist() == pytest.approx([0.6, 0.25, 0.15])


def test_long_shots_lose_a_larger_share():
    favourite, _, long_shot = title_chances(pd.Series([-150, 100, 900])) / [0.6, 0.5, 0.1]
    assert long_shot < favourite < 1


@pytest.mark.parametrize("odds", [[], [-5000], [500, 800]])
def test_an_incomplete_book_gives_no_chances(odds):
    assert title_chances(pd.Series(odds, dtype=int)).isna().all()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(100, 999_999) | st.integers(-100_000, -100), max_size=28))
def test_chances_sum_to_one(odds):
    assert title_chances(pd.Series([100, 100, *odds])).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("as_of", "postseason_game", "expected"),
    [(17, None, True), (18, None, False), (11, 9, True), (11, 10, False)],
)
def test_a_price_is_current_for_a_week_or_until_a_postseason_result(as_of, postseason_game, expected):
    last_game = postseason_game and date(2024, 4, postseason_game)
    assert is_current(date(2024, 4, 10), date(2024, 4, as_of), last_game) == expected
