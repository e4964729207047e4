"""Finds a table's header among the first lines of a file, and with it the format and the separator."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from ranking_core.errors import InputError
from ranking_core.sources.files.tabular.synonyms import SYNONYMS

HEAD_BYTES = 2**16
HEAD_LINES = 30
SEPARATORS = ",;\t|"
SAVE_AS_CSV = "it is not CSV text in UTF-8; in a spreadsheet, save it as 'CSV UTF-8'"


class UnknownFormatError(InputError):
    """The file is of none of the formats, rather than a faulty file of one of them."""


class Layout(NamedTuple):
    """A format's columns. The file may call each by one of its `SYNONYMS`."""

    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ("league",)


class Header(NamedTuple):
    layout: Layout
    row: int
    end: int
    """The offset of the first byte after it."""
    separator: str
    names: list[str]
    """As the file spells them."""
    positions: dict[str, int]
    """Of the format's columns."""

    @property
    def missing(self) -> list[str]:
        return [column for column in self.layout.required if column not in self.positions]

    @property
    def found(self) -> int:
        """How many of the required columns it has."""
        return len(self.layout.required) - len(self.missing)


def find_header(head: bytes, layouts: Sequence[Layout]) -> Header:
    """The first line that names most of a format's columns, whatever their case and order."""
    if not head.strip():
        raise UnknownFormatError("it is empty")
    end = 0
    candidates = []
    for row, line in enumerate(head.splitlines(keepends=True)[:HEAD_LINES], start=1):
        end += len(line)
        header = _best_reading(line.decode("utf-8-sig", "replace"), row, end, layouts)
        if header.found > len(header.layout.required) * 2 / 3:
            return _checked(header)
        candidates.append(header)
    if b"\0" in head:
        raise UnknownFormatError(SAVE_AS_CSV)
    nearest = max(candidates, key=lambda header: header.found)
    hint = f"; the nearest is {nearest.layout.name}, with {', '.join(nearest.layout.required)}"
    raise UnknownFormatError(f"it has no header of a known format{hint if nearest.found > 1 else ''}")


def _best_reading(line: str, row: int, end: int, layouts: Sequence[Layout]) -> Header:
    separator = max(SEPARATORS, key=line.count)
    names = next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True), [])
    places = {_key(name): place for place, name in enumerate(names)}
    readings = (Header(layout, row, end, separator, names, _positions(layout, places)) for layout in layouts)
    # Of two that fit, the narrower: forecasts that come with their games' scores are forecasts.
    return max(
        readings, key=lambda header: (header.found, -len(header.missing), -len(header.layout.optional))
    )


def _positions(layout: Layout, places: dict[str, int]) -> dict[str, int]:
    positions = {}
    for column in (*layout.required, *layout.optional):
        keys = map(_key, (column, *SYNONYMS.get(column, ())))
        if found := [places[key] for key in keys if key in places]:
            positions[column] = found[0]
    return positions


def _checked(header: Header) -> Header:
    if header.missing:
        raise InputError(
            f"row {header.row}: the header is that of {header.layout.name} but lacks "
            f"{', '.join(header.missing)}; add the column, and leave unknown cells empty"
        )
    keys = [_key(name) for name in header.names]
    if repeated := [column for column, place in header.positions.items() if keys.count(keys[place]) > 1]:
        raise InputError(f"row {header.row}: the header has {repeated[0]} twice; remove one")
    return header


def _key(name: str) -> str:
    return re.sub(r"[\s_.-]", "", name).casefold()
