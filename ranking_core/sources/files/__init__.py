"""The files that `rankings import` reads. docs/importing.md describes each format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.sources.files import absences, futures, rosters
from ranking_core.sources.files.box_scores import game_logs, lineups, team_totals
from ranking_core.sources.files.cricket.matches import MATCHES, read_matches
from ranking_core.sources.files.cricket.scorecards import is_cricsheet_zip, read_scorecards
from ranking_core.sources.files.file_format import leave_out_early_seasons
from ranking_core.sources.files.games import formats, schedules
from ranking_core.sources.files.tabular.frames import Frames
from ranking_core.sources.files.tabular.header import (
    HEAD_BYTES,
    Header,
    UnknownFormatError,
    columns_by_sheet,
    find_header,
)
from ranking_core.sources.files.tabular.renaming import checked_columns
from ranking_core.sources.files.tabular.sheets import read_sheets
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.which_league.choice import choose_league
from ranking_core.sources.files.which_league.stated import known_leagues
from ranking_core.sources.unpack import is_json

# In the order of loading: a player's line needs its game.
FORMATS = {
    form.layout: form
    for form in (
        formats.GAMES,
        formats.GAMES_BY_TEAM,
        formats.SCHEDULE,
        schedules.SCHEDULES,
        game_logs.TEAM_LOG,
        lineups.LINEUPS,
        team_totals.ESPN_TOTALS,
        team_totals.TEAM_TOTALS,
        game_logs.PLAYER_LOG,
        formats.CLOSING_LINES,
        formats.OPENING_LINES,
        futures.FUTURES,
        absences.ABSENCES,
        rosters.ROSTERS,
        formats.FORECASTS,
    )
}
LAYOUTS = (*FORMATS, MATCHES)
AS_WRITTEN: Mapping[str, str] = MappingProxyType({})


def parse_columns(texts: Sequence[str]) -> dict[str, str]:
    """The values of `--column THEIRS=OURS`, as our name for each of their headings."""
    pairs = []
    for text in texts:
        theirs, _, ours = (part.strip() for part in text.rpartition("="))
        if not (theirs and ours):
            raise InputError(
                f"--column {text}: write the file's heading and then ours, as in Visitors=away_team"
            )
        pairs.append((theirs, ours))
    return checked_columns(pairs, LAYOUTS)


class Found(NamedTuple):
    files: list[Path]
    """What to pass to `read_file`, in order. A folder stands for all the JSON files directly in it."""
    skipped: list[str]
    """For each thing in a folder that is not imported, its path and why."""


def find_files(paths: Iterable[Path], columns: Mapping[str, str] = AS_WRITTEN) -> Found:
    """Expands folders. A path that is named outright and is of no known format is an `InputError`."""
    columns = checked_columns(columns.items(), LAYOUTS)
    places: dict[Path, int] = {}
    skipped: list[str] = []
    for path in paths:
        if not path.is_dir():
            places[path] = _place(path, columns)
        elif found := dict(_search(path, columns, skipped)):
            places |= found
        else:
            raise InputError(
                "\n".join([f"{path}: the folder holds no file of a known format", *skipped[:10]])
            )
    return Found(sorted(places, key=places.__getitem__), skipped)


class FileContents(NamedTuple):
    league: League | None
    """None for cricket matches, each of which names its own, and for a table without rows."""
    frames: Frames
    """One per record type, with `file_row` beside its fields. Rows that cannot be read are `Reject`s."""
    notes: list[str]
    """What the user should know, such as how many rows of other leagues were left out."""


def read_file(
    path: Path,
    leagues: Sequence[League],
    named: League | None = None,
    columns: Mapping[str, str] = AS_WRITTEN,
) -> FileContents:
    """`leagues` are those that are on, and `named` is the one that the user says the file is of.

    `columns` has our names for some of the file's headings.
    """
    columns = checked_columns(columns.items(), LAYOUTS)
    with _naming(path):
        if _is_cricsheet(path):
            return FileContents(None, *read_scorecards(path, leagues, named))
        sheets = read_sheets(path, is_whole=True)
        headers, skipped = _headers(sheets, columns)
        parts = {}
        for sheet, header in headers.items():
            label = f"sheet {sheet}" if len(sheets) > 1 else ""
            with _naming(label):
                table = Table(", ".join(filter(None, (path.name, label))), sheets[sheet], header)
                parts[label] = _read_table(table, header, leagues, named)
        return _joined(parts, skipped)


def _read_table(
    table: Table, header: Header, leagues: Sequence[League], named: League | None
) -> FileContents:
    if (form := FORMATS.get(header.layout)) and table.kept.any():
        form.prepare(table, list(filter(form.suits, known_leagues(leagues))))
    if not table.kept.any():
        return FileContents(named, table.rejects(), table.notes)
    if form:
        league = choose_league(table, form, leagues, named)
        leave_out_early_seasons(table, league, form.date_column)
        return FileContents(league, form.read(table, league) | table.rejects(), table.notes)
    return FileContents(None, read_matches(table, leagues, named) | table.rejects(), table.notes)


def _joined(parts: dict[str, FileContents], notes: list[str]) -> FileContents:
    """A workbook's sheets load together."""
    leagues = {part.league: label for label, part in parts.items() if len(part.frames) > 1}
    if len(leagues) > 1:
        raise InputError(f"{' and '.join(leagues.values())} are of different leagues; save each as a file")
    frames: Frames = {}
    for label, part in parts.items():
        notes += [f"In {label}: {note}" if label else note for note in part.notes]
        for kind, frame in part.frames.items():
            frames[kind] = pd.concat([frames[kind], frame], ignore_index=True) if kind in frames else frame
    return FileContents(next(iter(leagues), next(iter(parts.values())).league), frames, notes)


def _search(folder: Path, columns: Mapping[str, str], skipped: list[str]) -> Iterator[tuple[Path, int]]:
    with _naming(folder):
        entries = sorted(folder.iterdir())
    for path in entries:
        if path.name.startswith(".") or (path.is_symlink() and path.is_dir()):
            skipped.append(f"{path}: hidden files and links to folders are not read")
        elif path.is_dir():
            yield from _search(path, columns, skipped)
        elif is_json(path.name):
            yield folder, len(LAYOUTS)
        else:
            try:
                yield path, _place(path, columns)
            except UnknownFormatError as error:
                skipped.append(str(error))
            except InputError:
                yield path, 0  # Reading it reports the fault, and the other files load.


def _place(path: Path, columns: Mapping[str, str]) -> int:
    with _naming(path):
        if _is_cricsheet(path):
            return len(LAYOUTS)
        headers, _ = _headers(read_sheets(path, is_whole=False), columns)
    return min(LAYOUTS.index(header.layout) for header in headers.values())


def _is_cricsheet(path: Path) -> bool:
    """Its JSON, as a folder, a zip or one file."""
    if not path.exists():
        raise InputError("there is no such file or folder")
    if not (path.is_dir() or path.is_file()):
        raise UnknownFormatError("it is a pipe or a device; save its content to a file")
    return path.is_dir() or is_json(path.name) or is_cricsheet_zip(path)


def _headers(sheets: dict[str, bytes], columns: Mapping[str, str]) -> tuple[dict[str, Header], list[str]]:
    """Those of the sheets that have one, and a note on each of the others."""
    headers, faults = {}, {}
    heads = {sheet: content[:HEAD_BYTES] for sheet, content in sheets.items() if content} or {"": b""}
    for sheet, its_columns in columns_by_sheet(heads, columns).items():
        try:
            with _naming(f"sheet {sheet}" if len(heads) > 1 else ""):
                headers[sheet] = find_header(heads[sheet], LAYOUTS, its_columns)
        except UnknownFormatError as error:
            faults[sheet] = str(error)
    if not headers:
        raise UnknownFormatError("\n".join(faults.values()))
    return headers, [f"Left out {fault}" for fault in faults.values()]


@contextmanager
def _naming(place: Path | str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}" if place else str(error)) from None
    except OSError as error:
        raise InputError(f"{place}: it cannot be read ({error.strerror})") from None
