"""Input past a stated limit is refused before it can fill the memory."""

import gzip
import os
import tracemalloc
from zipfile import ZIP_BZIP2

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook

from ranking_core.errors import InputError
from ranking_core.sources import unpack
from ranking_core.sources.unpack import MIB
from tests.sources.files.reading import contents_of
from tests.sources.samples import FILES, cricsheet_json, written, zipped

HEADER = "date,team,player,status\n"


def peak_bytes_to_refuse(path, message):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            contents_of(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_huge_file_is_refused_unread(tmp_path):
    path = written(tmp_path, FILES["lines"])
    os.truncate(path, 2**34)
    assert peak_bytes_to_refuse(path, "limit of 256 MiB") < 4 * MIB


def test_a_gzip_that_unpacks_to_gigabytes_is_refused(tmp_path):
    path = written(tmp_path, gzip.compress(HEADER.encode()) + gzip.compress(b"x" * MIB) * 4096, "bomb.csv.gz")
    assert peak_bytes_to_refuse(path, "limit of 256 MiB") < (256 + 32) * MIB  # With zlib's buffers.


def test_a_zip_member_that_is_too_large_is_refused(tmp_path):
    path = written(tmp_path, zipped({"900001.json": b" " * (17 * MIB)}), "bomb.zip")
    with pytest.raises(InputError, match=r"900001\.json holds more than the limit of 16 MiB"):
        contents_of(path)


@pytest.mark.parametrize(("limit", "message"), [("MAX_MEMBERS", "2 files"), ("MAX_ARCHIVE_BYTES", "0 MiB")])
def test_an_archive_has_limits_as_a_whole(tmp_path, monkeypatch, limit, message):
    monkeypatch.setattr(unpack, limit, 2)
    path = written(tmp_path, zipped({f"90000{n}.json": cricsheet_json() for n in range(3)}), "many.zip")
    with pytest.raises(InputError, match=f"more than the limit of {message}"):
        contents_of(path)


def test_a_packing_that_has_no_bound_is_refused(tmp_path):
    with pytest.raises(InputError, match="not packed with Deflate"):
        contents_of(written(tmp_path, zipped({"900001.json": cricsheet_json()}, ZIP_BZIP2), "a.zip"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (lambda: "\n" * 2_000_000, "more than the limit of 2,000,000 rows"),
        (lambda: "x" * 3 * MIB + "\n", "a row is longer than 1 MiB"),
        (lambda: "a,b\n" * 20_000, "row 2 and more than 10,000 others do not have the header's 4 cells"),
        (lambda: "2024-01-16,BOS,A,gone\n" * 20_000, "10,000 rows cannot be read. The first .* row 2"),
        (
            lambda: "".join(f"2024-01-16,BOS,A,{n}\n" for n in range(9000)),
            r"row 2, column status: '0' is none of .* \(and at least 300 other values\)",
        ),
    ],
)
def test_a_table_has_limits(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        contents_of(written(tmp_path, HEADER + rows()))


def test_parquet_that_repeats_one_long_text_is_refused_unexpanded(tmp_path):
    long = pa.DictionaryArray.from_arrays([0] * 4000, ["x" * MIB])
    pq.write_table(pa.table({"date": long}), tmp_path / "bomb.parquet", store_schema=False)
    with pytest.raises(InputError, match="limit of 256 MiB"):
        contents_of(tmp_path / "bomb.parquet")


def test_parquet_has_the_limit_on_rows(tmp_path):
    pq.write_table(pa.table({"date": pa.nulls(2_000_001, pa.int8())}), tmp_path / "long.parquet")
    with pytest.raises(InputError, match="limit of 2,000,000 rows"):
        contents_of(tmp_path / "long.parquet")


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    path = written(tmp_path, zipped({"xl/workbook.xml": b" " * (65 * MIB)}), "bomb.xlsx")
    with pytest.raises(InputError, match="limit of 64 MiB"):
        contents_of(path)


def test_a_workbook_with_one_far_cell_is_refused_unexpanded(tmp_path):
    book = Workbook()
    book.active["XFD1"] = book.active["A1000000"] = 1
    book.save(tmp_path / "sparse.xlsx")
    with pytest.raises(InputError, match="limit of 256 MiB"):
        contents_of(tmp_path / "sparse.xlsx")


def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(InputError, match="a pipe or a device"):
        contents_of(tmp_path / "pipe.csv")
