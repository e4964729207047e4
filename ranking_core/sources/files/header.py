"""Finds a table's header among the first lines of a file, and with it the format and the separator."""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ranking_core.errors import InputError

HEAD_BYTES = 2**16
HEAD_LINES = 30
SEPARATORS = ",;\t|"
SAVE_AS_CSV = "it is not CSV text in UTF-8; in a spreadsheet, save it as 'CSV UTF-8'"


class UnknownFormatError(InputError):
    """The file is of none of the formats, rather than a faulty file of one of them."""


class Header(NamedTuple):
    format_name: str
    row: int
    end: int
    """The offset of the first byte after it."""
    separator: str
    names: list[str]
    """As the file spells them."""
    positions: dict[str, int]
    """Of the format's columns."""


def find_header(head: bytes, formats: Mapping[str, Sequence[str]]) -> Header:
    """The first line that names most of a format's columns, whatever their case and order."""
    if not head.strip():
        raise UnknownFormatError("it is empty")
    end = 0
    candidates = []
    for row, line in enumerate(head.splitlines(keepends=True)[:HEAD_LINES], start=1):
        end += len(line)
        header = _best_reading(line.decode("utf-8-sig", "replace"), row, end, formats)
        if len(header.positions) > len(formats[header.format_name]) * 2 / 3:
            return _checked(header, formats[header.format_name])
        candidates.append(header)
    if b"\0" in head:
        raise UnknownFormatError(SAVE_AS_CSV)
    nearest = max(candidates, key=lambda header: len(header.positions))
    hint = f"; the nearest is {nearest.format_name}, with {', '.join(formats[nearest.format_name])}"
    raise UnknownFormatError(
        f"it has no header of a known format{hint if len(nearest.positions) > 1 else ''}"
    )


def _best_reading(line: str, row: int, end: int, formats: Mapping[str, Sequence[str]]) -> Header:
    separator = max(SEPARATORS, key=line.count)
    names = next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True), [])
    places = {_key(name): place for place, name in enumerate(names)}
    readings = []
    for format_name, columns in formats.items():
        positions = {column: places[_key(column)] for column in columns if _key(column) in places}
        readings.append(Header(format_name, row, end, separator, names, positions))
    return max(readings, key=lambda header: (len(header.positions), -len(formats[header.format_name])))


def _checked(header: Header, columns: Sequence[str]) -> Header:
    if missing := [column for column in columns if column not in header.positions]:
        raise InputError(
            f"row {header.row}: the header is that of {header.format_name} but lacks {', '.join(missing)}; "
            "add the column, and leave unknown cells empty"
        )
    keys = [_key(name) for name in header.names]
    if repeated := [column for column in columns if keys.count(_key(column)) > 1]:
        raise InputError(f"row {header.row}: the header has {repeated[0]} twice; remove one")
    return header


def _key(name: str) -> str:
    return re.sub(r"[\s_.-]", "", name).casefold()
