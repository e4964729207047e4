"""Whole tables in and out of Postgres, through COPY and Arrow's CSV codec."""

from io import BytesIO

import pandas as pd
import pyarrow as pa
from psycopg2.sql import SQL, Composable, Identifier
from pyarrow import csv

from ranking_core.store.database import Database, Values

# By Postgres's type id. Integers come back as floats where one is null; every other type is text.
ARROW_TYPES = {
    16: pa.bool_(),
    **dict.fromkeys((20, 21, 23), pa.int64()),
    **dict.fromkeys((700, 701, 1700), pa.float64()),
    1082: pa.timestamp("s"),
}


def read_frame(database: Database, query: str, values: Values = None) -> pd.DataFrame:
    buffer = BytesIO()
    with database.connection.cursor() as cursor:
        select = cursor.mogrify(query, values)
        cursor.execute(b"select * from (%b) as q limit 0" % select)
        types = {
            column.name: ARROW_TYPES.get(column.type_code, pa.string()) for column in cursor.description or ()
        }
        cursor.copy_expert(b"copy (%b) to stdout (format csv, header)" % select, buffer)
    table = csv.read_csv(
        pa.BufferReader(buffer.getvalue()),
        parse_options=csv.ParseOptions(newlines_in_values=True),
        convert_options=csv.ConvertOptions(
            column_types=types,
            null_values=[""],
            true_values=["t"],
            false_values=["f"],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )
    frame: pd.DataFrame = table.to_pandas()
    return frame


def copy_frame(database: Database, table: str, frame: pd.DataFrame, **constants: object) -> None:
    """Appends the rows to `table`, column by name, each with the same `constants`. NaN is null."""
    columns = {str(name): pa.array(column, from_pandas=True) for name, column in frame.items()}
    columns |= {name: pa.repeat(value, len(frame)) for name, value in constants.items()}
    buffer = BytesIO()
    csv.write_csv(pa.table(columns), buffer)
    buffer.seek(0)
    statement = SQL("copy {} ({}) from stdin (format csv, header)").format(
        Identifier(*table.split(".")), names(*columns)
    )
    with database.connection.cursor() as cursor:
        cursor.copy_expert(statement, buffer, size=2**18)


def names(*columns: str, of: str | None = None) -> Composable:
    """A list of columns for a statement, each qualified with `of` if that is given."""
    return SQL(", ").join(Identifier(of, column) if of else Identifier(column) for column in columns)
