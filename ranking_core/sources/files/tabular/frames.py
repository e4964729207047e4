"""Records as frames, whose column types follow from the records' annotations."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from types import UnionType
from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ranking_core.leagues.records import Record

Frames = dict[type[Record], pd.DataFrame]

ARROW_TYPES = {
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    date: pa.date32(),
    datetime: pa.timestamp("s", "UTC"),
}


class Column(NamedTuple):
    """A column as its distinct values and each row's index into them, so that a value is read only once."""

    values: Sequence[Any]
    codes: NDArray[Any]

    def at(self, rows: NDArray[Any]) -> list[Any]:
        return [self.values[code] for code in self.codes[rows].tolist()]

    def of(self, row: int) -> Any:
        return self.values[self.codes[row]]

    def map(self, function: Callable[[Any], Any]) -> Column:
        return Column(list(map(function, self.values)), self.codes)

    def where(self, test: Callable[[Any], bool]) -> NDArray[np.bool_]:
        """Whether each row's value passes."""
        passes: NDArray[np.bool_] = np.array(self.map(test).values, dtype=bool).take(self.codes)
        return passes

    def numbers(self) -> NDArray[np.float64]:
        """Each row's value, with NaN for None."""
        numbers: NDArray[np.float64] = np.array(self.values, dtype=float)[self.codes]
        return numbers

    def compact(self) -> Column:
        """With each value once, where a function has made many alike."""
        values = column_of(dict(enumerate(self.values)), len(self.values))
        return Column(values.values, values.codes[self.codes])

    def part(self, index: int) -> Column:
        """One element of a column of tuples."""
        return Column([value and value[index] for value in self.values], self.codes)


def either(is_first: NDArray[np.bool_], first: Column, second: Column) -> Column:
    """Each row's value from the one column or from the other."""
    codes = np.where(is_first, first.codes, second.codes.astype(np.int64) + len(first.values))
    return Column([*first.values, *second.values], codes).compact()


def column_of(by_row: Mapping[int, Any], length: int) -> Column:
    """The other rows have None."""
    places = {value: place for place, value in enumerate(dict.fromkeys([None, *by_row.values()]))}
    codes = np.zeros(length, dtype=np.int64)
    codes[list(by_row)] = [places[value] for value in by_row.values()]
    return Column(list(places), codes)


def frame_of_columns(
    record: type[Record], columns: Mapping[str, Column], rows: Sequence[int] | NDArray[Any]
) -> pd.DataFrame:
    arrays = {
        field: pa.array(columns[field].values, arrow_type).take(columns[field].codes)
        for field, arrow_type in _arrow_types(record).items()
    }
    table = pa.table(arrays | {"file_row": pa.array(rows, pa.int64())})
    frame: pd.DataFrame = table.to_pandas(
        date_as_object=False, types_mapper={pa.int64(): pd.Int64Dtype()}.get, use_threads=False
    )
    return frame


def frame_of_records(record: type[Record], by_row: Mapping[int, Record]) -> pd.DataFrame:
    codes = np.arange(len(by_row))
    by_field = zip(*by_row.values(), strict=True) if by_row else [()] * len(record._fields)
    columns = {field: Column(values, codes) for field, values in zip(record._fields, by_field, strict=True)}
    return frame_of_columns(record, columns, list(by_row))


def _arrow_types(record: type[Record]) -> dict[str, Any]:
    return {
        field: ARROW_TYPES.get(get_args(hint)[0] if isinstance(hint, UnionType) else hint, pa.string())
        for field, hint in get_type_hints(record).items()
    }
