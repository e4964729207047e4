"""A file's tables as CSV text, whether it is that already, Parquet or a workbook."""

import csv
import warnings
from collections.abc import Iterator
from datetime import timedelta
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from ranking_core.errors import InputError
from ranking_core.sources.files.tabular.cells import UNCALCULATED
from ranking_core.sources.files.tabular.header import (
    HEAD_BYTES,
    HEAD_LINES,
    SAMPLE_LINES,
    SAVE_AS_CSV,
    UnknownFormatError,
)
from ranking_core.sources.unpack import MAX_FILE_BYTES, check_size, read_start, read_whole, unpacked_workbook

MAX_ROWS = 2_000_000
MAX_SHEETS = 100
CELL_START = 1000
"""So much of a workbook's cell is kept, which is enough to tell that it is too long."""
PARQUET, ZIP = b"PAR1", b"PK\x03\x04"


def read_sheets(path: Path, *, is_whole: bool) -> dict[str, bytes]:
    """By the sheet's name, which is empty outside a workbook. Unless `is_whole`, only how each begins."""
    content = read_whole(path, MAX_FILE_BYTES) if is_whole else read_start(path, HEAD_BYTES)
    if not is_whole and content.startswith((PARQUET, ZIP)):
        content = read_whole(path, MAX_FILE_BYTES)
    rows = None if is_whole else HEAD_LINES + SAMPLE_LINES
    if content.startswith(ZIP):
        return _workbook(content, rows)
    return {"": _parquet(content, rows) if content.startswith(PARQUET) else content}


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"it has more than the limit of {MAX_ROWS:,} rows; split it")


def _parquet(content: bytes, rows: int | None) -> bytes:
    try:
        about = pq.read_metadata(pa.BufferReader(content))
        check_rows(about.num_rows)
        check_size(
            sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups)), MAX_FILE_BYTES
        )
        names = [field.name for field in about.schema.to_arrow_schema() if not pa.types.is_nested(field.type)]
        file = pq.ParquetFile(pa.BufferReader(content), read_dictionary=names)
        text = BytesIO()
        for batch in islice(file.iter_batches(rows or 4096, columns=names, use_threads=False), rows and 1):
            check_size(text.tell() + sum(map(_expanded_size, batch.columns)), MAX_FILE_BYTES)
            pyarrow.csv.write_csv(batch, text, pyarrow.csv.WriteOptions(include_header=not text.tell()))
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"the Parquet file is cut short or damaged ({error!s:.200})") from None
    check_size(text.tell(), MAX_FILE_BYTES)
    return text.getvalue() or _line(names).encode()


def _expanded_size(column: Any) -> int:
    """Parquet keeps a text once, however many rows have it."""
    if not pa.types.is_dictionary(column.type):
        return int(column.nbytes)
    lengths = pc.binary_length(column.dictionary.cast(pa.large_string()))
    return int(pc.sum(lengths.take(column.indices)).as_py() or 0)


def _workbook(content: bytes, rows: int | None) -> dict[str, bytes]:
    from openpyxl import load_workbook  # It is slow to import, and most files have no need of it.

    if not (unpacked := unpacked_workbook(content)):
        raise UnknownFormatError(SAVE_AS_CSV)
    sheets: dict[str, bytes] = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions, which are not read.
            book = load_workbook(
                unpacked, read_only=True, data_only=_is_calculated(unpacked), keep_links=False
            )
            if len(book.worksheets) > MAX_SHEETS:
                raise InputError(f"it has more than the limit of {MAX_SHEETS} sheets; split it")
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # Some programs state them wrongly.
                sheets[sheet.title] = _sheet(islice(sheet.iter_rows(), rows), sum(map(len, sheets.values())))
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever a faulty part makes its parsers raise.
        raise InputError(f"the workbook is damaged ({error!r:.200}); save it again") from None
    return sheets


def _is_calculated(workbook: BytesIO) -> bool:
    """A program that writes formulas leaves their values empty or zero, and asks for a calculation."""
    with ZipFile(workbook) as parts:
        return b'fullCalcOnLoad="1"' not in parts.read("xl/workbook.xml")


def _sheet(rows: Iterator[tuple[Any, ...]], size: int) -> bytes:
    """`size` is that of the sheets before it. A workbook leaves out a row's last cells if they are empty."""
    lines, widest = [], 1
    for row in rows:
        lines.append((line := _line(list(map(_text, row))), max(len(row), 1)))
        size, widest = size + len(line) - len(row), max(widest, len(row))
        check_rows(len(lines))
        check_size(size + widest * len(lines), MAX_FILE_BYTES)
    return "".join(f"{line[:-2]}{',' * (widest - width)}\n" for line, width in lines).encode()


def _line(texts: list[str]) -> str:
    line = StringIO()
    csv.writer(line).writerow(texts)
    return line.getvalue()


def _text(cell: Any) -> str:
    """As it was typed: a spreadsheet takes `34:30` for hours and minutes."""
    if cell.data_type == "f":
        return UNCALCULATED
    if isinstance(value := cell.value, timedelta):
        hours, seconds = divmod(round(value.total_seconds()), 3600)
        return f"{hours}:{seconds // 60:02}:{seconds % 60:02}"
    return "" if value is None else " ".join(str(value)[:CELL_START].split())
