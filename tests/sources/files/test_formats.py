"""What each import format means."""

import pytest

from ranking_core.errors import InputError
from ranking_core.leagues.records import (
    Absence,
    BoxScore,
    Future,
    Game,
    Line,
    Match,
    OutsideForecast,
    PlayerBoxScore,
)
from tests.sources.files.reading import reasons_in, records_in
from tests.sources.samples import FILES, written

GAME = "2024-01-15-BOS-NYK"
BOSTON_WINS = Game(GAME, 2024, "2024-01-15", "regular", "final", "BOS", "NYK", False, 110, 101)
MEANINGS = {
    "games": [
        BOSTON_WINS,
        Game("2024-12-17-MIL-OKC", 2025, "2024-12-17", "cup_final", "scheduled", "OKC", "MIL", True),
    ],
    "team_box": [
        BOSTON_WINS,
        Game("2024-05-02-BKN-GSW", 2024, "2024-05-02", "playoff", "final", "GSW", "BKN", False, 118, 120),
        BoxScore(GAME, "BOS", 240, 110, 40, 88, 14, 36, 16, 20, 9, 35, 25, 7, 5, 12, 18),
    ],
    "player_box": [
        PlayerBoxScore(
            GAME, "BOS", "nba:1630001", "Luka Perić", 34.5, 25, 9, 17, 3, 7, 4, 5, 1, 6, 5, 1, 0, 2, 3, 11
        )
    ],
    "lines": [
        Line(GAME, "2024-01-15", "BOS", "NYK", True, -12.5, 221.5, -1400, 750),
        Line("2024-05-02-BKN-GSW", "2024-05-02", "GSW", "BKN", True, 2, 230, None, None),
    ],
    "futures": [Future("2023-10-24", "BOS", 380, 54.5), Future("2023-10-24", "NYK", 4500, None)],
    "absences": [Absence("2024-01-16", "BOS", "Luka Peric", "out")],
    "forecasts": [OutsideForecast(GAME, "2024-01-15", "BOS", "NYK", "oracle", 0.75)],
    "matches": [
        Match(
            "900001", "test-men", "2021-12-30", "2022-01-03", "Australia", "England",
            "innings", "England", 25, None, "Sydney", "Australia",
        ),
        Match(
            "900002", "t20i-women", "2022-03-14", "2022-03-14", "United Arab Emirates", "Nepal",
            "tie", None, None, None, "Bangkok",
        ),
    ],
}  # fmt: skip
HEADER, HOME, AWAY, *_ = FILES["team_box"].splitlines()


def team_box(folder, *rows):
    return written(folder, "\n".join([HEADER, *rows, ""]))


@pytest.mark.parametrize("name", FILES)
def test_the_header_tells_the_format(tmp_path, name):
    records = records_in(written(tmp_path, FILES[name]))
    assert records[: len(MEANINGS[name])] == MEANINGS[name]


@pytest.mark.parametrize(("digit", "stage"), [("5", "play_in"), ("6", "cup_final"), ("1", None), ("3", None)])
def test_the_game_id_tells_the_stage_and_exhibitions_are_left_out(tmp_path, digit, stage):
    rows = [row.replace(",0022", f",00{digit}2") for row in (HOME, AWAY)]
    assert [game.stage for game in records_in(team_box(tmp_path, *rows))[:1]] == ([stage] if stage else [])


def test_a_game_with_two_visitors_is_neutral_in_either_order_of_rows(tmp_path):
    rows = [HOME.replace(" vs. ", " @ "), AWAY]
    game = records_in(team_box(tmp_path, *rows))[0]
    assert game.is_neutral
    assert records_in(team_box(tmp_path, *reversed(rows)))[0] == game


def test_the_restart_of_2020_is_neutral(tmp_path):
    rows = [row.replace("2024-01-15", "2020-10-02") for row in (HOME, AWAY)]
    game = records_in(team_box(tmp_path, *rows))[0]
    assert (game.season, game.is_neutral) == (2020, True)


def test_a_game_of_zeros_was_cancelled(tmp_path):
    rows = [",".join(row.split(",")[:4]) + "," + ",0" * 16 for row in (HOME, AWAY)]
    (game,) = records_in(team_box(tmp_path, *rows))
    assert (game.status, game.home_score) == ("cancelled", None)


def test_an_old_code_leads_to_the_franchise(tmp_path):
    records = records_in(written(tmp_path, FILES["team_box"].replace("BKN", "NJN")))
    assert records[1].away_team == "BKN"


def test_overlapping_exports_hold_a_game_once(tmp_path):
    assert records_in(team_box(tmp_path, HOME, AWAY, HOME, AWAY)) == records_in(
        team_box(tmp_path, HOME, AWAY)
    )


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([HOME.replace(",0022", ",0092")], "GAME_ID: it is not a game id such as 0022300061"),
        ([HOME.replace(",W,", ",L,"), AWAY], "WL: the result does not fit the score, 110-101"),
        ([HOME.replace(",W,", ",,"), AWAY.replace(",L,", ",,")], "WL: the game has points but no winner yet"),
        ([HOME, AWAY, HOME.replace(",110,", ",111,")], "PTS: the file gives this game two different scores"),
        ([HOME.replace("2738", "2737")], "MATCHUP: the row's team, ATL, is not in this matchup"),
        ([HOME.replace("1610612738", "1.61061E+09")], "TEAM_ID: a spreadsheet has rounded the id"),
    ],
)
def test_rows_that_make_no_game_are_set_aside(tmp_path, rows, reason):
    path = team_box(tmp_path, *rows)
    assert len(reasons_in(path)) == len(records_in(path)) == len(rows)
    assert reasons_in(path)[0].startswith(f"sample.csv, row 2, column {reason}")


@pytest.mark.parametrize(
    ("name", "right", "wrong", "reason"),
    [
        ("lines", "BOS,", "Bostn Celtics,", "home_team: unknown team 'Bostn Celtics'; the nearest is BOS"),
        ("lines", "NYK", "Celtics", "away_team: BOS is the home team too"),
        ("lines", "-12.5", "#DIV/0!", "home_spread: '#DIV/0!' is not a number"),
        ("lines", "750", "8.5", "away_moneyline: '8.5' is not American odds"),
        ("lines", "2024-01-15", "2024-02-30", "date: '2024-02-30' is not a date"),
        ("lines", "2024-01-15", "2024-01-16 00:30 IST", "date: '2024-01-16 00:30 IST' is not a date"),
        ("games", ",101", ",", "away_score: give both scores"),
        ("absences", ",out", ",gone", "status: 'gone' is none of out, doubtful"),
        ("absences", "Luka Peric", "", "player: the cell has no value"),
        ("absences", "Luka Peric", "x" * 201, "player: the cell is longer than 200 characters"),
        (
            "matches",
            "Australia,E",
            "Austraila,E",
            "team_1: unknown team 'Austraila'; the nearest is Australia",
        ),
        ("matches", "England,inns", "India,inns", "winner: 'India' is not Australia, England, 'drawn'"),
        ("matches", "inns & 25 runs", "a mile", "margin: 'a mile' is not a margin"),
    ],
)
def test_a_faulty_cell_is_named_and_the_other_row_is_kept(tmp_path, name, right, wrong, reason):
    kept, reject = records_in(written(tmp_path, FILES[name].replace(right, wrong, 1)))
    assert reject.reason.startswith(f"sample.csv, row 2, column {reason}")
    assert kept == records_in(written(tmp_path, FILES[name]))[1]


def test_spreads_with_the_other_sign_are_refused(tmp_path):
    header, line, _ = FILES["lines"].replace("-12.5", "12.5").splitlines()
    with pytest.raises(InputError, match="row 2, column home_spread: in 3 rows it favours the team that"):
        records_in(written(tmp_path, "\n".join([header, line, line, line])))


def test_cricket_wins_without_any_margin_are_not_taken_for_awarded(tmp_path):
    header, win, _ = FILES["matches"].replace("inns & 25 runs", "").splitlines()
    assert records_in(written(tmp_path, f"{header}\n{win}\n"))[0].result == "awarded"
    with pytest.raises(InputError, match="column margin: no win has a margin"):
        records_in(written(tmp_path, "\n".join([header, win, win, win])))
