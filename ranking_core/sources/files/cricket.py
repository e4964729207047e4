"""Cricket matches: a table in Cricinfo's spellings, or Cricsheet's JSON."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.records import Match, Reject
from ranking_core.sources.cricket.cricsheet import read_match, read_matches
from ranking_core.sources.cricket.outcomes import lacks_margins, read_margin, read_result
from ranking_core.sources.files import cells
from ranking_core.sources.files.frames import Frames, frame_of_records
from ranking_core.sources.files.table import FileFormat, Table
from ranking_core.sources.unpack import (
    MAX_FILE_BYTES,
    MAX_MEMBER_BYTES,
    is_json,
    json_members,
    read_whole,
)

FIRST_YEAR = min(nations.FIRST_SEASONS.values())
FORMATS = {"Test": "test", "ODI": "odi", "T20I": "t20i"}
GENDERS = {"men": "men", "women": "women", "male": "men", "female": "women"}


def read_table(table: Table) -> Frames:
    form, gender = table.read("format", cells.one_of(FORMATS)), table.read("gender", cells.one_of(GENDERS))
    first, second = table.read("team_1", nations.nation), table.read("team_2", nations.nation)
    winner, margin = table.read("winner"), table.read("margin", read_margin, required=False)
    outcome = table.combine("winner", read_result, winner, margin, first, second)
    if lacks_margins(outcome.part(0).at(np.flatnonzero(table.kept))):
        raise InputError("column margin: no win has a margin, so every one would count as awarded")
    return table.frame(
        Match,
        game_id=table.read("match_id", lambda text: str(cells.identifier(text))),
        league=table.combine("format", "{}-{}".format, form, gender),
        game_date=table.read_dates("start_date", FIRST_YEAR),
        end_date=table.read_dates("end_date", FIRST_YEAR),
        first_team=first,
        second_team=second,
        result=outcome.part(0),
        winner=outcome.part(1),
        margin_runs=outcome.part(2),
        margin_wickets=outcome.part(3),
        ground=table.read("ground", required=False),
        host=table.read("host", nations.host, required=False),
    )


def is_cricsheet_zip(path: Path) -> bool:
    """A workbook is a zip too, so the name must say so."""
    return path.suffix.lower() == ".zip"


def read_cricsheet(path: Path) -> Frames:
    """A folder, a zip or one match. `file_row` counts the matches."""
    records: list[Match | Reject]
    if path.is_dir():
        records = read_matches(_json_files(path))
    elif is_cricsheet_zip(path):
        records = read_matches(json_members(read_whole(path, MAX_FILE_BYTES)))
        if not records:
            raise InputError("the archive holds no international in Cricsheet's JSON; unpack any CSV files")
    else:
        records = list(filter(None, [read_match(path.name, read_whole(path, MAX_MEMBER_BYTES))]))
    numbered = list(enumerate(records, start=1))
    return {
        kind: frame_of_records(kind, {row: record for row, record in numbered if isinstance(record, kind)})
        for kind in (Match, Reject)
    }


def _json_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.iterdir()):
        if is_json(path.name) and path.is_file():
            try:
                yield path.name, read_whole(path, MAX_MEMBER_BYTES)
            except InputError as error:
                raise InputError(f"{path.name}: {error}") from None


MATCHES = FileFormat(
    "cricket matches",
    (
        "match_id", "format", "gender", "start_date", "end_date", "team_1", "team_2", "winner", "margin",
        "ground", "host",
    ),
    read_table,
)  # fmt: skip
