"""Files as people, Windows and spreadsheets save them."""

import csv
import gzip
import re
from datetime import date
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ranking_core.errors import InputError
from tests.sources.files.published import PUBLISHED
from tests.sources.files.reading import MORE_FILES, reasons_in, records_in
from tests.sources.samples import FILES, written


def resaved(text, change=lambda row: row, **dialect):
    out = StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(StringIO(text))))
    return out.getvalue()


def with_dates(text, spell):
    def respell(cell):
        return spell(date.fromisoformat(cell)) if re.fullmatch(r"\d{4}-\d\d-\d\d", cell) else cell

    return resaved(text, lambda row: map(respell, row))


def with_header(text, change):
    header, rows = text.split("\n", 1)
    return f"{change(header)}\n{rows}"


FORMS = {
    "byte-order mark and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "gzip": lambda text: gzip.compress(text.encode()),
    "tabs": lambda text: resaved(text, delimiter="\t"),
    "all quoted": lambda text: resaved(text, quoting=csv.QUOTE_ALL),
    "spaces before quotes": lambda text: resaved(text, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "decimal commas": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", resaved(text, delimiter=";")),
    "padded cells": lambda text: resaved(text, lambda row: [f" {cell}\xa0" for cell in row]),
    "header in words": lambda text: with_header(text, lambda names: names.replace("_", " ").title()),
    "title rows": lambda text: f"sep=,\nMy export, of the season\n\n{text}",
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n  \n", 2),
    "extra columns": lambda text: resaved(text, lambda row: ["", *row, "a, b"]),
    "reversed columns": lambda text: resaved(text, reversed),
    "ids as numbers": lambda text: re.sub(r",00(\d{8}),", r",\1.0,", text),
    "ids as formulas": lambda text: re.sub(r",(00\d{8}),", r',="\1",', text),
    "lower-case codes": lambda text: re.sub(r"\b[A-Z]{3}\b|T20I", lambda code: code[0].lower(), text),
    "minus signs": lambda text: text.replace(",-", ",−"),
    "thousands": lambda text: text.replace("-1400", '"-1,400"').replace("+4500", "4 500"),
    "day first": lambda text: with_dates(text, lambda day: f"{day:%d/%m/%Y}"),
    "month first": lambda text: with_dates(text, lambda day: f"{day.month}/{day.day}/{day:%Y} 0:00"),
    "month names": lambda text: with_dates(text, lambda day: f"{day:%a, %b %d, %Y}"),
    "serial dates": lambda text: with_dates(text, lambda day: (day - date(1899, 12, 30)).days),
    "a header in the middle": lambda text: re.sub(r"\A(.*\n)(.*\n)", r"\1\2\1", text),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_format_reads_the_same(tmp_path, form):
    for name, text in (FILES | MORE_FILES).items():
        expected = records_in(written(tmp_path, text), "default,wnba,ipl")
        assert records_in(written(tmp_path, FORMS[form](text)), "default,wnba,ipl") == expected, name


def test_a_row_is_numbered_as_a_spreadsheet_shows_it(tmp_path):
    text = 'Title\n\nDate,Team,Player,Status\n2024-01-16,BOS,"A\nB",out\n\nshort,row\n2024-01-16,XX,C,out\n'
    assert [reason.split(":")[0] for reason in reasons_in(written(tmp_path, text))] == [
        "sample.csv, row 6",
        "sample.csv, row 7, column Team",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("name,age\nAda,36\n", "it has no header of a known format$"),
        ("date,team\n", "the nearest is futures, but row 1 lacks one of title_odds, win_total"),
        ("date,team,status\n", "row 1: the header is that of absences but lacks player"),
        ("date,team,player,status,Team\n", "row 1: the header has team twice"),
        (FILES["futures"].replace("2023-10-24", "01/02/2024"), "row 2, column date: '01/02/2024' may have"),
        (
            FILES["lines"].replace("2024-01-15", "15/01/2024").replace("2024-05-02", "05/22/2024"),
            "row 3, column date: '05/22/2024' has the month first and '15/01/2024' the day",
        ),
        (
            FILES["futures"].replace("+380", "1.380").replace("+4500", "4.500"),
            "row 2, column title_odds: '1.380' may have decimals or thousands",
        ),
        (FILES["absences"].replace("Nobody", "Zoë").encode("cp1252"), "row 3: .* save it as 'CSV UTF-8'"),
        (FILES["absences"].encode("utf-16"), "save it as 'CSV UTF-8'"),
        (FILES["absences"].replace("Luka", '"Luka'), "row 2: a quotation mark is never closed"),
        (FILES["absences"][:-20], "row 3: the file is cut short"),
        (gzip.compress(FILES["lines"].encode())[:-12], "it is cut short or damaged"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value[:30],
)
def test_a_file_that_cannot_be_read_for_sure_is_refused_whole(tmp_path, content, message):
    with pytest.raises(InputError, match=rf"sample\.csv: .*{message}"):
        records_in(written(tmp_path, content))


@settings(max_examples=100)
@given(
    name=st.sampled_from([*FILES, *MORE_FILES, *PUBLISHED]),
    edits=st.lists(
        st.tuples(st.integers(0, 600), st.integers(0, 9), st.text('09,;"\r\n.-e/ \0é²٣', max_size=30))
    ),
)
def test_a_damaged_file_gives_records_or_a_clear_error(tmp_path_factory, name, edits):
    header, body = (FILES | MORE_FILES | PUBLISHED)[name].split("\n", 1)
    for place, length, text in edits:
        start = place % (len(body) + 1)
        body = body[:start] + text + body[start + length :]
    try:
        path = written(tmp_path_factory.getbasetemp(), f"{header}\n{body}")
        complaints = reasons_in(path, "default,wnba,ipl")
    except InputError as error:
        complaints = [str(error)]
    assert all(
        re.search(r"sample\.csv[,:] (row \d+|all its rows|.*league)", complaint) for complaint in complaints
    )
