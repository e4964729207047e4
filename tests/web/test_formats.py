"""How numbers are written, and the geometry of the charts."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.web import charts
from ranking_core.web.rendering import percent, signed


@given(st.floats(0, 1, exclude_min=True, exclude_max=True) | st.sampled_from([0.005, 0.995]))
def test_what_is_not_settled_never_reads_as_certain(probability):
    assert percent(probability) not in ("0%", "100%")


@pytest.mark.parametrize(
    ("low", "high", "rating", "text"),
    [(-12, 9, 4.26, "+4.3"), (-12, 9, -0.04, "0.0"), (-4, 2, -0.256, "−0.26"), (1300, 1700, 1512.4, "1512")],
)
def test_a_rating_has_the_sign_and_decimals_that_its_table_needs(low, high, rating, text):
    assert charts.Scale(low, high).text(rating) == text


def test_a_margin_that_rounds_to_nothing_has_no_sign():
    assert [signed(margin) for margin in (-0.04, 0.04, -10.04, None)] == ["0.0", "0.0", "−10.0", "–"]


@given(st.lists(st.lists(st.floats(-2000, 2000), min_size=1, max_size=13), min_size=1, max_size=5))
def test_sparklines_stay_in_their_box(trends):
    lines = charts.sparklines(dict(enumerate(trends)), charts.Scale(0, 0))
    points = [point.split(",") for line in lines.values() for point in line.points.split()]
    assert all(0 <= float(x) <= 72 and 0 <= float(y) <= 20 for x, y in points)


def test_the_off_season_takes_no_room_and_no_ticks():
    days = [first + timedelta(days) for first in (date(2023, 5, 1), date(2023, 10, 24)) for days in range(40)]
    rows = [{"as_of": day, "rank": 1, "rating": 1, "rating_sd": 1, "full_strength_rating": 2} for day in days]
    axis = charts.rating_history(rows, charts.Scale(0, 2), skips_breaks=True)["layout"]["xaxis"]
    assert axis["rangebreaks"] == [{"bounds": ["2023-06-11", "2023-10-22"]}]
    assert axis["tickvals"] == ["2023-05-01", "2023-06-01", "2023-11-01", "2023-12-01"]


def test_the_chosen_method_is_drawn_over_the_others():
    rows = [{"method": name, "season": 2024, "log_loss": 0.6} for name in ("elo", "market", "wins")]
    lines = charts.season_scores(rows, "elo")["data"]
    assert [(line["name"], line["line"]["color"]) for line in lines] == [
        ("wins", "--faint"),
        ("elo", "--accent"),
        ("market", "--second"),
    ]
