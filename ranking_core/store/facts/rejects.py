"""Sets aside the rows that fail a check, so that the rest can load.

Most rules are the table's own constraints, read from the catalogue: each is written once, in its migration.
"""

from collections.abc import Iterable

import pandas as pd
from psycopg2.sql import SQL, Literal

from ranking_core.leagues.records import Reject
from ranking_core.store.claims.origin import Origin
from ranking_core.store.database import Database
from ranking_core.store.facts.limits import Failures
from ranking_core.store.facts.tables import Table
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

LARGEST_NUMBER = 10**8
LONGEST_CONTENT = 2000
PROVENANCE = ["file_row", "reply_id"]


def sift_frame(frame: pd.DataFrame, table: Table, failures: Failures) -> tuple[pd.DataFrame, list[Reject]]:
    """Drops repeated rows, and takes out the `failures` and those that COPY or an upsert would stop at."""
    is_huge = (frame.select_dtypes("number").abs() > LARGEST_NUMBER).any(axis="columns")
    faults = {"a number is far too large": is_huge}
    faults |= {f"failed the check that {check}": has_failed for check, has_failed in failures}
    rejects, is_kept = [], pd.Series(True, frame.index)
    for reason, is_faulty in faults.items():
        rejects += rejects_of(frame[is_kept & is_faulty], reason)
        is_kept &= ~is_faulty
    frame = frame[is_kept]
    if frame.duplicated(list(table.key)).any():
        frame = frame.drop_duplicates([column for column in frame if column not in PROVENANCE])
        is_superseded = frame.duplicated(list(table.key), keep="last")
        rejects += rejects_of(frame[is_superseded], "a later row tells of the same thing, and differs")
        frame = frame[~is_superseded]
    return frame, rejects


def sift_staged(database: Database, table: Table) -> list[Reject]:
    """Deletes from the temporary table `staged` each row that breaks a constraint of `table`."""
    faults = database.rows(sql("constraints"), {"table": f"facts.{table.name}"})
    cases = SQL(" ").join(SQL("when {} then {}").format(SQL(f.condition), Literal(f.reason)) for f in faults)
    rows = database.rows(SQL(sql("remove_faulty")).format(cases=cases))
    return [Reject(_placed(row.reason, row.file_row), row.content) for row in rows]


def save_rejects(database: Database, pipeline: str | None, origin: Origin, rejects: Iterable[Reject]) -> None:
    texts = ((text[:LONGEST_CONTENT].replace("\0", "") for text in reject) for reject in rejects)
    database.insert(
        sql("save"), [(pipeline, origin.source, origin.import_id or None, *reject) for reject in texts]
    )


def rejects_of(rows: pd.DataFrame, reason: str) -> list[Reject]:
    return [
        Reject(
            _placed(reason, row.get("file_row")),
            row.drop(PROVENANCE, errors="ignore").to_json(date_format="iso", force_ascii=False),
        )
        for _, row in rows.iterrows()
    ]


def _placed(reason: str, file_row: int | None) -> str:
    return reason if file_row is None else f"row {file_row}: {reason}"
