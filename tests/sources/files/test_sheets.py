"""Workbooks and Parquet read as the same table does in CSV."""

import re
from datetime import datetime, timedelta
from io import StringIO
from zipfile import ZipFile

import pandas as pd
import pytest
from openpyxl import Workbook

from ranking_core.errors import InputError
from ranking_core.sources.files import find_files
from tests.sources.files.reading import MORE_FILES, contents_of, reasons_in, records_in
from tests.sources.samples import FILES, written, zipped

HEADER = ["Date", "Home", "Away", "Home Pts", "Away Pts"]


def workbook(folder, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize(
    ("save", "suffix"), [(pd.DataFrame.to_excel, "xlsx"), (pd.DataFrame.to_parquet, "parquet")]
)
def test_every_format_reads_the_same_with_typed_cells(tmp_path, save, suffix):
    for name, text in (FILES | MORE_FILES).items():
        frame = pd.read_csv(StringIO(text))
        dates = {column: pd.to_datetime(frame[column]) for column in frame if column.lower().endswith("date")}
        save(frame.assign(**dates), path := tmp_path / f"{name}.{suffix}")
        assert find_files([path]).files == [path]
        on = "default,wnba,ipl"
        assert records_in(path, on) == records_in(written(tmp_path, text), on), name


def test_parquets_times_keep_their_zone_and_its_lists_are_passed_over(tmp_path):
    starts = pd.to_datetime(["2022-12-02T00:00Z", "2022-12-02T18:00Z"])
    frame = pd.DataFrame({"date": starts, "home": ["BOS", "DET"], "away": "NYK", "periods": [[1], [2]]})
    frame.to_parquet(tmp_path / "games.parquet")
    assert [game.game_date for game in records_in(tmp_path / "games.parquet")] == ["2022-12-01", "2022-12-02"]


def test_each_sheet_of_a_known_format_loads(tmp_path):
    path = workbook(
        tmp_path,
        About=[["Kept by hand"]],
        January=[["Results"], [], HEADER, ["2024-01-15", "BOS", "NYK", 99, 90], ["2024-01-16", "BSO", "NYK"]],
        March=[HEADER, [datetime.fromisoformat("2024-03-05 19:30"), "DET", "CHI"]],
    )
    first, second, _ = records_in(path)
    assert (first.home_score, second.game_id) == (99, "2024-03-05-CHI-DET")
    assert reasons_in(path)[0].startswith("book.xlsx, sheet January, row 5, column Home: unknown team")
    assert contents_of(path).notes == ["Left out sheet About: it has no header of a known format"]


def test_a_column_is_renamed_in_the_sheets_that_have_it(tmp_path):
    path = workbook(
        tmp_path,
        January=[HEADER, ["2024-01-15", "BOS", "NYK", 99, 90]],
        March=[[*HEADER[:3], "Ours", "Theirs"], ["2024-03-05", "DET", "CHI", 101, 95]],
    )
    games = records_in(path, columns=["Ours=home_score", "Theirs=away_score"])
    assert [(game.home_score, game.away_score) for game in games] == [(99, 90), (101, 95)]
    with pytest.raises(InputError, match="--column names 'Mine'"):
        contents_of(path, columns=["Mine=home_score"])


def test_a_formula_that_was_never_calculated_is_no_empty_cell(tmp_path):
    rows = [
        ["2024-01-15", "BOS", "NYK", "=50+49", "=45*2", 1],
        ["2024-01-16", "DET", "CHI", 101, 95, "=F2+1"],
    ]
    path = workbook(tmp_path, Games=[[*HEADER, "Count"], *rows])
    game, reject = records_in(path)
    assert game.home_score == 101
    assert "row 2, column Home Pts: its formula has no saved value" in reject.reason


def test_a_calculated_formula_gives_its_value(tmp_path):
    with ZipFile(workbook(tmp_path, Games=[HEADER, ["2024-01-15", "BOS", "NYK", "=50+49", 90]])) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    saved = {
        name: re.sub("</f><v ?(/>|></v>)", "</f><v>99</v>", text).replace('fullCalcOnLoad="1"', "")
        for name, text in parts.items()
    }
    assert records_in(written(tmp_path, zipped(saved), "saved.xlsx"))[0].home_score == 99


def test_sheets_of_two_leagues_are_refused(tmp_path):
    path = workbook(
        tmp_path, Men=[HEADER, ["2024-01-15", "BOS", "NYK"]], Women=[HEADER, ["2022-07-15", "Aces", "Sky"]]
    )
    with pytest.raises(InputError, match="sheet Men and sheet Women are of different leagues"):
        contents_of(path, "default,wnba")


def test_minutes_that_a_spreadsheet_took_for_hours(tmp_path):
    header, row, _ = (line.split(",") for line in FILES["player_box"].splitlines())
    row[header.index("MIN")] = timedelta(hours=34, minutes=30)
    assert records_in(workbook(tmp_path, Log=[header, row]))[0].minutes == 34.5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PAR1 and no more", "the Parquet file is cut short or damaged"),
        (b"PK\x03\x04 and no more", "cut short, damaged or not a zip"),
        (zipped({"xl/workbook.xml": "<"}), "the workbook is damaged"),
        (zipped({"content.xml": ""}), r"save it as 'CSV UTF-8' or as \.xlsx"),
    ],
    ids=["parquet", "zip", "workbook", "another program's"],
)
def test_a_damaged_file_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        contents_of(written(tmp_path, content, "file"))
