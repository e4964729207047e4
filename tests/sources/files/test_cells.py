from contextlib import suppress
from datetime import date
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.errors import InputError
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.dates import date_reader
from ranking_core.sources.files.tabular.odds import odds_reader

DAYS = st.dates(date(1996, 1, 1), date(2060, 1, 1))
ODDS = st.integers(100, 999_999) | st.integers(-99_999, -100)


@given(
    DAYS,
    st.sampled_from(
        ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d-%b-%y", "%A %d %B %Y", "%Y-%m-%dT00:00:00Z"]
    ),
)
def test_a_date_with_one_reading(day, spelling):
    text = day.strftime(spelling)
    assert date_reader([text], 1996)(text) == day


@given(st.lists(DAYS, min_size=1, max_size=4), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%m-%d-%Y"]))
def test_day_and_month_are_read_rightly_or_refused(days, spelling):
    texts = [day.strftime(spelling) for day in days]
    if max(day.day for day in days) <= 12 and any(day.day != day.month for day in days):
        with pytest.raises(cells.AmbiguousError):
            date_reader(texts, 1996)
    else:
        assert list(map(date_reader(texts, 1996), texts)) == days


def test_two_digits_cannot_name_a_year_of_cricket_that_may_be_in_either_century():
    assert date_reader([], 1877)("14 Mar 65") == date(1965, 3, 14)
    with pytest.raises(InputError, match="may be 1912 or 2012"):
        date_reader([], 1877)("14 Mar 12")


@pytest.mark.parametrize(
    "text",
    ["Jan 31, 2024", "31st January 2024", "Wed, 31 Jan. 24", "31. 1. 2024", "2024-1-31 7:30 PM", "45322"],
)
def test_other_spellings_of_a_date(text):
    assert date_reader([text], 1996)(text) == date(2024, 1, 31)


@pytest.mark.parametrize(
    "text",
    [
        "2024", "2024-01", "202401", "Jan 2024", "Jan 31", "31/01", "Monday", "19:30", "Mon Jan 2024",
        "240131", "24-01-31", "2024-31-01", "01.31.2024", "31 01 2024", "2024-W05", "1995-01-31",
        "2024-01-31 19:30 EST", "2024-01-31T19:30:00-05:00", "Jan 31, 2024 or so",
    ],
)  # fmt: skip
def test_a_date_is_never_completed_or_reordered(text):
    with pytest.raises(InputError, match="is not a date"):
        date_reader([text], 1996)(text)


@given(st.integers(-9999, 9999), st.sampled_from(".,"))
def test_either_decimal_mark(tenths, mark):
    assert cells.number(f"{tenths / 10}".replace(".", mark)) == tenths / 10


@given(st.lists(ODDS, max_size=5), st.sampled_from(["", ",", ".", " ", "'"]))
def test_odds_with_any_thousands_mark(prices, mark):
    texts = [f"{price:+,}".replace(",", mark) for price in [-110, *prices]]
    assert list(map(odds_reader(texts), texts)) == [-110, *prices]


def test_a_decimal_price_is_not_taken_for_thousands():
    assert odds_reader(["1.91", "2.150"])("2.150") == 115


@pytest.mark.parametrize(
    ("texts", "has_both_sides", "prices"),
    [
        (["1.91", "2,50", "2", "1.01"], False, [-110, 150, 100, -10_000]),
        (["4.5", "151", "201", "251", "501", "1001"], False, [350, 15_000, 20_000, 25_000, 50_000, 100_000]),
        (["1.250", "4.200"], True, [-400, 320]),
        (["380", "4500", "45"], False, [380, 4500, 45]),
        (["5/2", "4/11", "evens"], True, [250, -275, 100]),
    ],
)
def test_the_notation_of_odds_is_told_from_all_the_prices(texts, has_both_sides, prices):
    assert list(map(odds_reader(texts, has_both_sides), texts)) == prices


def test_hong_kongs_odds_are_not_taken_for_decimal():
    with pytest.raises(cells.AmbiguousError, match="neither American nor decimal"):
        odds_reader(["0.91", "1.10"], True)


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        (["2022-12-02T00:00:00Z", "2022-12-02T03:30:00Z", "2022-12-02T18:00Z"], [1, 1, 2]),
        (["2022-12-02T00:00:00.000Z", "2022-12-03 00:00:00+00:00", "2022-12-04"], [2, 3, 4]),
        (["2022-12-02 00:00:00", "2022-12-02 22:30:00"], [2, 2]),
        (["Dec 2, 2022 12:00 AM UTC", "Dec 2, 2022 1:00 AM GMT", "Dec 2, 2022 11:00 PM ET"], [1, 1, 2]),
        (["2 Dec 2022 22:00 GMT-8", "2022-12-02T08:00:00+09:00"], [3, 1]),
    ],
)
def test_a_time_gives_the_leagues_date_unless_all_are_midnight(texts, days):
    read = date_reader(texts, 1996, ZoneInfo("America/New_York"))
    assert [read(text).day for text in texts] == days


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (cells.number, "(12.5)", -12.5),
        (cells.number, "12,5-", -12.5),
        (cells.count, "1.1E+02", 110),
        (cells.minutes, "34:30", 34.5),
        (cells.minutes, "34:30:00", 34.5),
        (cells.spread, "PK", 0),
        (cells.probability, "62,5 %", 0.625),
        (cells.identifier, "1,610,612,738", 1610612738),
        (odds_reader([]), "Even", 100),
        (odds_reader([]), "OFF", None),
        (cells.flag, "TRUE", True),
        (cells.flag, "0.0", False),
        (cells.tidy, "\ufeff ＢＯＳ\u200b\0\xa0", "BOS"),
    ],
)
def test_spellings(read, text, value):
    assert read(text) == value


@given(st.text("0123456789.,:+-e%()² ", max_size=12) | st.text(max_size=6))
def test_a_reader_gives_a_finite_number_or_an_input_error(text):
    for read in (cells.number, cells.count, cells.minutes, cells.probability, cells.identifier):
        with suppress(InputError):
            assert abs(read(text)) < 2**63
