"""A CSV file as columns of text, which a format reads into records while faulty rows are set aside."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date, tzinfo
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from ranking_core.errors import InputError
from ranking_core.leagues.records import Record, Reject
from ranking_core.sources.files.tabular import cells, dates, odds
from ranking_core.sources.files.tabular.frames import Column, Frames, frame_of_columns, frame_of_records
from ranking_core.sources.files.tabular.header import SAVE_AS_CSV, Header
from ranking_core.sources.files.tabular.sheets import check_rows

MAX_FAULTY_ROWS = 10_000
MAX_FAULTY_VALUES = 300
"""Different ones in a column. More mean that it holds something else, and explaining each is slow."""
MAX_CELL_LENGTH = 200
PLAYOFFS = ("playoffs", "postseason")
"""A row with only such a word divides a season's games."""
CREDIT = "provided by "
"""How the line begins that Sports Reference's sites put below a table."""


class Table:
    """Rows are numbered as a spreadsheet shows them. `kept` marks those not yet set aside or left out.

    An optional column that the file lacks reads as empty cells.
    """

    def __init__(self, file_name: str, content: bytes, header: Header) -> None:
        self.file_name, self._header = file_name, header
        self._rejects: dict[int, Reject] = {}
        self.notes = list(header.notes)
        """What the user should know, though no row is at fault."""
        self.playoff_rows: list[int] = []
        """The numbers of the rows that say only that the playoffs follow."""
        self._sources: dict[str, str] = {}
        self._days: dict[tuple[object, ...], Callable[[str], date]] = {}
        _check_text(content)
        self._written, self.row_numbers = self._split(content[header.end :])
        self._cells = {name: column.map(cells.tidy) for name, column in self._written.items()}
        self.kept = np.zeros(len(self.row_numbers), dtype=bool)
        for name, column in self._cells.items():
            if self.kept.all():
                break
            # Empty rows are left out, and so is the header again where files were joined.
            nothing = ("", cells.tidy(self.heading(name)).lower())
            self.kept |= ~column.map(str.lower).where(nothing.__contains__)
        self._leave_out_dividers()

    def heading(self, name: str) -> str:
        """What the file calls a column, or the one that it is derived from."""
        name = self._sources.get(name, name)
        return (
            self._header.names[self._header.positions[name]].strip()
            if name in self._header.positions
            else name
        )

    def derive(self, name: str, texts: Column, source: str) -> None:
        """Adds a column that the file implies. Its faults are reported under the column `source`."""
        self._written[name] = texts.map(lambda text: text or "")
        self._cells[name] = self._written[name].map(cells.tidy)
        self._sources[name] = source

    def written(self, name: str) -> Column:
        """Untidied."""
        return self._written.get(name) or self.texts(name)

    def has(self, name: str) -> bool:
        return name in self._cells

    def texts(self, name: str) -> Column:
        if not self.has(name):
            return Column([""], np.zeros(len(self.kept), dtype=np.int64))
        return self._cells[name]

    def peek(self, name: str, reader: Callable[[str], Any] = str) -> Column:
        """Like `read`, but a cell that is empty or faulty gives None, and its row is kept."""

        def read_cell(text: str) -> Any:
            try:
                return None if len(text) > MAX_CELL_LENGTH or text.lower() in cells.UNKNOWN else reader(text)
            except InputError:
                return None

        return self.texts(name).map(read_cell)

    def spellings(self, *names: str) -> list[str]:
        """Those columns' different cells, untidied, in the order in which they first appear."""
        first_seen = []
        for place, column in enumerate(self._written[name] for name in names):
            codes, rows = np.unique(column.codes, return_index=True)
            first_seen += [(row, place, column.values[code]) for code, row in zip(codes, rows, strict=True)]
        return [text for *_, text in sorted(first_seen)]

    def read(self, name: str, reader: Callable[[str], Any] = str, *, required: bool = True) -> Column:
        """A column's values. `reader` raises `InputError` on a cell that it cannot read."""

        def read_cell(text: str) -> Any:
            if len(text) > MAX_CELL_LENGTH:
                raise InputError(f"the cell is longer than {MAX_CELL_LENGTH} characters")
            if text == cells.UNCALCULATED:
                raise InputError("its formula has no saved value; open the file in a spreadsheet and save it")
            if text.lower() not in cells.UNKNOWN:
                return reader(text)
            if required:
                raise InputError("the cell has no value")
            return None

        column = self.texts(name)
        return self._apply(name, read_cell, zip(column.values), column.codes)

    def date_reader(self, name: str, first_year: int, zone: tzinfo | None = None) -> Callable[[str], date]:
        """Any column of dates can settle whether the day or the month comes first."""
        if (key := (name, first_year, zone)) not in self._days:
            named = [other for other in self._cells if other == name or other.lower().endswith("date")]
            make_reader = partial(
                dates.date_reader,
                is_utc=bool(re.search("utc|gmt", self.heading(name), re.IGNORECASE)),
                neighbours=[text for other in named if other != name for text in self._cells[other].values],
            )
            self._days[key] = cache(
                self._settled(make_reader, named, self._cells[name].values, first_year, zone)
            )
        return self._days[key]

    def read_dates(self, name: str, first_year: int, zone: tzinfo | None = None) -> Column:
        return self.read(name, self.date_reader(name, first_year, zone))

    def read_odds(self, *names: str) -> list[Column]:
        """One column of prices, or those of a game's two sides."""
        present = [name for name in names if self.has(name)]
        columns = [self.distinct(self._cells[name]) for name in present]
        has_both_sides = sum(any(column) for column in columns) == 2
        texts = [text for column in columns for text in column]
        reader = self._settled(odds.odds_reader, present, texts, has_both_sides)
        return [self.read(name, reader, required=False) for name in names]

    def combine(self, name: str, function: Callable[..., Any], *columns: Column) -> Column:
        """`function` of each kept row's values. A fault is reported under the column `name`."""
        codes = np.zeros(len(self.kept), dtype=np.int64)
        for column in columns:
            codes = pd.factorize(codes * len(column.values) + column.codes)[0]
        rows = np.zeros(codes.max(initial=-1) + 1, dtype=np.int64)
        rows[codes] = np.arange(len(codes))
        return self._apply(name, function, zip(*(column.at(rows) for column in columns), strict=True), codes)

    def leave_out(self, column: Column, is_unwanted: Callable[[Any], bool]) -> None:
        self.kept &= ~column.where(is_unwanted)

    def distinct(self, column: Column) -> Counter[Any]:
        """How many kept rows have each value."""
        counts: Counter[Any] = Counter()
        for code, count in enumerate(np.bincount(column.codes[self.kept]).tolist()):
            counts[column.values[code]] += count
        return +counts

    def reject(self, row: int, name: str, reason: str) -> None:
        self.kept[row] = False
        texts = {other: self._cells[other].of(row) for other in self._header.positions}
        content = ", ".join(f"{other}={text[:MAX_CELL_LENGTH]}" for other, text in texts.items())
        self._set_aside(int(self.row_numbers[row]), f", column {self.heading(name)}: {reason}", content)

    def frame(self, record: type[Record], only: NDArray[np.bool_] | bool = True, /, **fields: Any) -> Frames:
        """The kept rows, or `only` some. A field is a `Column`, one value for all, or else its default."""
        rows = np.flatnonzero(self.kept & only)
        columns = {
            name: Column(value.values, value.codes[rows])
            if isinstance(value, Column)
            else Column([value], np.zeros_like(rows))
            for name, value in (record._field_defaults | fields).items()
        }
        return {record: frame_of_columns(record, columns, self.row_numbers[rows])}

    def rejects(self) -> Frames:
        return {Reject: frame_of_records(Reject, dict(sorted(self._rejects.items())))}

    def _apply(
        self,
        name: str,
        function: Callable[..., Any],
        arguments: Iterable[tuple[Any, ...]],
        codes: NDArray[Any],
    ) -> Column:
        is_used = np.bincount(codes[self.kept], minlength=codes.max(initial=-1) + 1).astype(bool).tolist()
        values: list[Any] = [None] * len(is_used)
        faults: dict[int, str] = {}
        for code, (wanted, argument) in enumerate(zip(is_used, arguments, strict=False)):
            if wanted:
                try:
                    values[code] = function(*argument)
                except InputError as error:
                    faults[code] = str(error)
                    if len(faults) > MAX_FAULTY_VALUES:
                        first = np.argmax(self.kept & np.isin(codes, list(faults)))
                        raise InputError(
                            f"row {self.row_numbers[first]}, column {self.heading(name)}: "
                            f"{faults[codes[first]]} (and at least {MAX_FAULTY_VALUES} other values)"
                        ) from None
        if faults:
            for row in np.flatnonzero(self.kept & np.isin(codes, list(faults))):
                self.reject(int(row), name, faults[codes[row]])
        return Column(values, codes)

    def _settled(self, make_reader: Callable[..., Any], names: list[str], *arguments: Any) -> Any:
        """A reader for some columns. If they can be read in two ways, the error says where."""
        try:
            return make_reader(*arguments)
        except cells.AmbiguousError as error:
            name = next(name for name in names if error.text in self._cells[name].values)
            column = self._cells[name]
            row = self.row_numbers[np.argmax(column.codes == column.values.index(error.text))]
            raise InputError(f"row {row}, column {self.heading(name)}: {error}") from None

    def _leave_out_dividers(self) -> None:
        first = self._cells[min(self._cells, key=self._header.positions.__getitem__)]
        for row in np.flatnonzero(first.where(lambda text: text.lower() in PLAYOFFS)).tolist():
            if {column.of(row).lower() for column in self._cells.values()} <= {"", *PLAYOFFS}:
                self.kept[row] = False
                self.playoff_rows.append(int(self.row_numbers[row]))

    def _set_aside(self, number: int, fault: str, content: str) -> None:
        self._rejects[number] = Reject(f"{self.file_name}, row {number}{fault}", content)
        if len(self._rejects) > MAX_FAULTY_ROWS:
            first = self._rejects[min(self._rejects)].reason
            raise InputError(f"more than {MAX_FAULTY_ROWS:,} rows cannot be read. The first is {first}")

    def _split(self, body: bytes) -> tuple[dict[str, Column], NDArray[Any]]:
        """The format's columns, and the numbers of the rows that have as many cells as the header."""
        table, ragged = _parse_csv(body, self._header)
        numbers = self._header.row + 1 + np.arange(table.num_rows + len(ragged))
        if b'"' in body and body.count(b'"') % 2 and len(numbers) < _count_lines(body.rstrip()):
            raise InputError(f"row {numbers[-1]}: a quotation mark is never closed")
        for row in ragged:
            number = self._header.row + row.number
            counts = f"it has {row.actual_columns} cells and the header has {row.expected_columns}"
            text = row.text.strip(f'{self._header.separator} \t`"').lower()
            if text in PLAYOFFS:
                self.playoff_rows.append(number)
            if text in ("", *PLAYOFFS) or text.startswith(CREDIT):
                continue
            if (
                number == numbers[-1]
                and row.actual_columns < row.expected_columns
                and body[-1] not in b"\r\n"
            ):
                raise InputError(f"row {number}: the file is cut short, or ends in a note: {counts}")
            self._set_aside(number, f": {counts}", cells.tidy(row.text[:2000]))
        columns = {}
        for name, position in self._header.positions.items():
            array = table[str(position)].combine_chunks()
            columns[name] = Column(array.dictionary.to_pylist(), array.indices.to_numpy())
        return columns, np.delete(numbers, [row.number - 1 for row in ragged])


def _count_lines(content: bytes) -> int:
    return max(content.count(b"\n"), b"\r" in content and content.count(b"\r")) + 1


def _check_text(content: bytes) -> None:
    check_rows(_count_lines(content))
    try:
        content.decode("utf-8")
    except UnicodeDecodeError as error:
        raise InputError(f"row {_count_lines(content[: error.start])}: {SAVE_AS_CSV}") from None


def _parse_csv(body: bytes, header: Header) -> tuple[Any, list[Any]]:
    """An Arrow table of the format's columns, named by position, and the rows of another width."""
    ragged = []

    def note(row: Any) -> str:
        ragged.append(row)
        return "skip" if len(ragged) <= MAX_FAULTY_ROWS else "error"

    if b'"' in body and b' "' in body:  # Arrow takes a quotation mark for text unless it opens the cell.
        body = re.sub(rb'(%b) +"' % re.escape(header.separator.encode()), rb'\1"', body)
    wanted = {str(position): pa.dictionary(pa.int32(), pa.string()) for position in header.positions.values()}
    names = [str(position) for position in range(len(header.names))]
    try:
        table = csv.read_csv(
            pa.BufferReader(body or b"\n"),
            csv.ReadOptions(column_names=names, use_threads=False),
            csv.ParseOptions(
                delimiter=header.separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=note,
            ),
            csv.ConvertOptions(column_types=wanted, include_columns=list(wanted), check_utf8=False),
        )
    except pa.ArrowInvalid:
        if len(ragged) <= MAX_FAULTY_ROWS:
            raise InputError("a row is longer than 1 MiB, or a quotation mark is never closed") from None
        raise InputError(
            f"row {header.row + ragged[0].number} and more than {MAX_FAULTY_ROWS:,} others "
            f"do not have the header's {len(names)} cells"
        ) from None
    return table, ragged
