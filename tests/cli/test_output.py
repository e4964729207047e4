from datetime import date

import pytest

from ranking_core.cli.arguments import OutputFormat
from ranking_core.cli.output import print_rows


@pytest.fixture
def table(capsys):
    def lines(rows, styles=None):
        print_rows(rows, OutputFormat.TABLE, "Title", styles)
        return capsys.readouterr().out.splitlines()

    return lines


def test_numbers_stand_right_in_their_formats_and_an_empty_column_is_hidden(table):
    rows = [
        {"rank": 1, "team": "Boston", "rating": 10.26, "odds": 0.5, "sd": None, "day": date(2024, 1, 2)},
        {"rank": 2, "team": "LA", "rating": -3.0, "odds": None, "sd": None, "day": None, "unasked": 1},
    ]
    assert table(rows, {"rank": "", "team": "", "rating": "+.1f", "sd": ".1f", "odds": ".1%", "day": ""}) == [
        "Title",
        "rank   team     rating    odds   day",
        "----   ------   ------   -----   ----------",
        "   1   Boston    +10.3   50.0%   2024-01-02",
        "   2   LA         -3.0",
    ]


def test_a_name_that_looks_like_a_number_stays_as_written(table):
    names = ["1860", "1e3", "007", "1.50", "nan"]
    assert table([{"team": name} for name in names])[3:] == names


def test_names_in_any_script_line_up(table):
    rows = [{"team": "浦和レッズ", "wins": 1}, {"team": "Ko\u0308ln", "wins": 2}]
    assert table(rows)[1:] == [
        "team         wins",
        "----------   ----",
        "浦和レッズ      1",
        "Ko\u0308ln            2",
    ]


def test_a_control_character_does_not_reach_the_terminal(table):
    assert table([{"team": "\x1b[2Ja\rb"}, {"team": "\x01"}])[3:] == ["?[2Ja?b", "?"]


def test_without_rows_there_is_no_title(table):
    assert table([]) == []
