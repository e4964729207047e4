"""A file's rows. Columns come and go between seasons, so they are taken by name."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ranking_core.errors import SourceError
from ranking_core.sources.unpack import MIB

MOST_ROWS = 100_000
MOST_UNPACKED_BYTES = 256 * MIB
# Where Python would misread another type, such as the text `FALSE`.
TYPES = {
    "game_date": pa.date32(),
    **dict.fromkeys(("status_type_completed", "time_valid", "neutral_site"), pa.bool_()),
    **dict.fromkeys(("home_id", "away_id"), pa.int64()),
    "status_period": pa.float64(),
}

Row = dict[str, Any]


def read_rows(body: bytes, columns: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    try:
        file = pq.ParquetFile(pa.BufferReader(body))
        about, present = file.metadata, set(file.schema_arrow.names)
        size = sum(about.row_group(number).total_byte_size for number in range(about.num_row_groups))
        if about.num_rows > MOST_ROWS or size > MOST_UNPACKED_BYTES:
            raise SourceError(
                f"the file is over the limit of {MOST_ROWS:,} rows or {MOST_UNPACKED_BYTES // MIB} MiB"
            )
        if missing := [name for name in columns if name not in present]:
            raise SourceError(f"the file has no column {', '.join(missing)}")
        table = file.read([name for name in (*columns, *optional) if name in present], use_threads=False)
        table = table.cast(
            pa.schema((field.name, TYPES.get(field.name, field.type)) for field in table.schema)
        )
    except (pa.ArrowException, OSError) as error:
        raise SourceError(
            f"the reply is cut short, or is not the Parquet that we know ({error!r:.200})"
        ) from None
    rows: list[Row] = table.to_pylist()
    return rows
