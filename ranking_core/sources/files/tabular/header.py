"""Finds a table's header among the first lines of a file, and with it the format and the separator."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ranking_core.errors import InputError
from ranking_core.sources.files.tabular import advice
from ranking_core.sources.files.tabular.advice import Sample
from ranking_core.sources.files.tabular.dates import looks_like_date
from ranking_core.sources.files.tabular.layout import IGNORE, Layout, Reading, best_reading, readings_of
from ranking_core.sources.files.tabular.renaming import places_of
from ranking_core.sources.files.tabular.synonyms import heading_key

HEAD_BYTES = 2**16
HEAD_LINES = 30
SAMPLE_LINES = 30
SEPARATORS = ",;\t|"
SAVE_AS_CSV = "it is not CSV text in UTF-8; in a spreadsheet, save it as 'CSV UTF-8' or as .xlsx"


class UnknownFormatError(InputError):
    """The file is of none of the formats, rather than a faulty file of one of them."""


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
    notes: list[str]


class _Line(NamedTuple):
    row: int
    end: int
    separator: str
    names: list[str]


def find_header(head: bytes, layouts: Sequence[Layout], columns: Mapping[str, str]) -> Header:
    """The first line that names a format's columns, whatever their case and order.

    `columns` has our names for some of the file's headings.
    """
    if not head.strip():
        raise UnknownFormatError("it is empty")
    candidates = []
    for line in _lines(head):
        if (renamed := places_of(line.names, columns)) is None:
            continue
        readings = readings_of(line.names, layouts, renamed)
        if reading := best_reading(readings):
            sample = _sample(head, line, renamed)
            _refuse_data(line, sample)
            if not (advice.may_hide_figures(reading, sample) or advice.may_hide_status(reading, sample)):
                _check(line, reading, sample)
                notes = advice.unread_columns(reading, sample)
                return Header(reading.layout, *line, reading.positions, notes)
        candidates.append((line, renamed, readings))
        if reading:
            break
    if b"\0" in head:
        raise UnknownFormatError(SAVE_AS_CSV)
    if not candidates:
        raise _lacks_heading(head, layouts, columns)
    line, renamed, readings = max(
        candidates,
        key=lambda it: (max(2, *(reading.found for reading in it[2])), sum(map(bool, it[0].names))),
    )
    sample = _sample(head, line, renamed)
    _refuse_data(line, sample)
    nearest = advice.nearest_format(readings, sample)
    if nearest is None:
        is_table = sum(0 < len(name) < 30 for name in line.names) > 3 and any(sample.columns)
        hint = "; name its columns with --column THEIRS=OURS, as docs/importing.md shows" * is_table
        raise UnknownFormatError(f"it has no header of a known format{hint}")
    reading, remedy = nearest
    if reading.found > 2 * len(reading.missing):
        raise InputError(f"row {line.row}: the header is that of {reading.layout.name} but {remedy}")
    raise UnknownFormatError(
        f"it has no header of a known format; the nearest is {reading.layout.name}, "
        f"but row {line.row} {remedy}"
    )


def columns_by_sheet(heads: Mapping[str, bytes], columns: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """A heading applies to the sheets that have it. One that none has stays with all, which report it."""
    by_sheet: dict[str, dict[str, str]] = {sheet: {} for sheet in heads}
    for theirs, ours in columns.items():
        having = [
            sheet
            for sheet, head in heads.items()
            if any(places_of(line.names, {theirs: IGNORE}) for line in _lines(head))
        ]
        for sheet in having or heads:
            by_sheet[sheet][theirs] = ours
    return by_sheet


def _lines(head: bytes) -> Iterator[_Line]:
    end = 0
    for row, line in enumerate(head.splitlines(keepends=True)[:HEAD_LINES], start=1):
        end += len(line)
        text = line.decode("utf-8-sig", "replace")
        separator = max(SEPARATORS, key=text.count)
        yield _Line(row, end, separator, _cells(text, separator))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True), [])


def _sample(head: bytes, header: _Line, renamed: dict[int, str]) -> Sample:
    lines = head[header.end :].splitlines()[:SAMPLE_LINES]
    rows = (_cells(line.decode("utf-8", "replace"), header.separator) for line in lines)
    return Sample(header.names, renamed, (row for row in rows if len(row) == len(header.names)))


def _refuse_data(line: _Line, sample: Sample) -> None:
    """A row of data that was taken for the header would be lost. It has a date above a column of dates."""
    if any(
        looks_like_date(name) and sample.holds(place, looks_like_date)
        for place, name in enumerate(line.names)
    ):
        raise UnknownFormatError(
            f"it has no header of a known format: row {line.row} is data already; add a row of headings "
            "above the data, such as date,home_team,away_team,home_score,away_score"
        )


def _check(line: _Line, reading: Reading, sample: Sample) -> None:
    used = set(reading.positions.values())
    for place, ours in sample.renamed.items():
        if ours != IGNORE and place not in used:
            raise InputError(
                f"row {line.row}: the header is that of {reading.layout.name}, which has no use for {ours}; "
                f"its columns are {', '.join(reading.layout.columns)}"
            )
    spare = {heading_key(line.names[place]) for place in sample.spare(reading)}
    for column, place in reading.positions.items():
        if place not in sample.renamed and heading_key(line.names[place]) in spare:
            raise InputError(
                f"row {line.row}: the header has {column} twice; remove one, or choose by position, "
                f"as with {sample.option(place, column)}"
            )


def _lacks_heading(head: bytes, layouts: Sequence[Layout], columns: Mapping[str, str]) -> InputError:
    def lacking(line: _Line) -> list[str]:
        return [theirs for theirs, ours in columns.items() if places_of(line.names, {theirs: ours}) is None]

    kind: type[InputError] = UnknownFormatError
    line = min(_lines(head), key=lambda line: (len(lacking(line)), -sum(map(bool, line.names))))
    with suppress(InputError):  # In a folder, a file that would load must not be skipped in silence.
        header = find_header(head, layouts, {})
        kind, line = InputError, line._replace(row=header.row, names=header.names)
    return kind(
        f"--column names {', '.join(map(repr, lacking(line) or columns))}, "
        f"but the headings in row {line.row} are {advice.listed(line.names)}"
    )
