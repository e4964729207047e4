"""The files that `rankings import` reads. docs/importing.md describes each format."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.sources.files import games, markets
from ranking_core.sources.files.box_scores import game_logs, lineups, team_totals
from ranking_core.sources.files.cricket.matches import MATCHES, read_matches
from ranking_core.sources.files.cricket.scorecards import is_cricsheet_zip, read_scorecards
from ranking_core.sources.files.tabular.frames import Frames
from ranking_core.sources.files.tabular.header import HEAD_BYTES, Header, UnknownFormatError, find_header
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.which_league.choice import choose_league
from ranking_core.sources.unpack import MAX_FILE_BYTES, is_json, read_start, read_whole

# In the order of loading: a player's line needs its game.
FORMATS = {
    form.layout: form
    for form in (
        games.GAMES,
        game_logs.TEAM_LOG,
        lineups.LINEUPS,
        team_totals.TEAM_TOTALS,
        game_logs.PLAYER_LOG,
        markets.CLOSING_LINES,
        markets.FUTURES,
        markets.ABSENCES,
        markets.FORECASTS,
    )
}
LAYOUTS = (*FORMATS, MATCHES)


class Found(NamedTuple):
    files: list[Path]
    """What to pass to `read_file`, in order. A folder stands for all the JSON files directly in it."""
    skipped: list[str]
    """For each thing in a folder that is not imported, its path and why."""


def find_files(paths: Iterable[Path]) -> Found:
    """Expands folders. A path that is named outright and is of no known format is an `InputError`."""
    places: dict[Path, int] = {}
    skipped: list[str] = []
    for path in paths:
        if not path.is_dir():
            places[path] = _place(path)
        elif found := dict(_search(path, skipped)):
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


def read_file(path: Path, leagues: Sequence[League], named: League | None = None) -> FileContents:
    """`leagues` are those that are on, and `named` is the one that the user says the file is of."""
    with _naming(path):
        header = _header(path)
        if header is None:
            return FileContents(None, *read_scorecards(path, leagues, named))
        table = Table(path.name, read_whole(path, MAX_FILE_BYTES), header)
        if not table.kept.any():
            return FileContents(named, table.rejects(), [])
        if form := FORMATS.get(header.layout):
            league = choose_league(table, form, leagues, named)
            return FileContents(league, form.read(table, league) | table.rejects(), table.notes)
        return FileContents(None, read_matches(table, leagues, named) | table.rejects(), table.notes)


def _search(folder: Path, skipped: list[str]) -> Iterator[tuple[Path, int]]:
    with _naming(folder):
        entries = sorted(folder.iterdir())
    for path in entries:
        if path.name.startswith(".") or (path.is_symlink() and path.is_dir()):
            skipped.append(f"{path}: hidden files and links to folders are not read")
        elif path.is_dir():
            yield from _search(path, skipped)
        elif is_json(path.name):
            yield folder, len(LAYOUTS)
        else:
            try:
                yield path, _place(path)
            except UnknownFormatError as error:
                skipped.append(str(error))
            except InputError:
                yield path, 0  # Reading it reports the fault, and the other files load.


def _place(path: Path) -> int:
    with _naming(path):
        header = _header(path)
    return LAYOUTS.index(header.layout) if header else len(LAYOUTS)


def _header(path: Path) -> Header | None:
    """None for Cricsheet's JSON, as a folder, a zip or one file."""
    if not path.exists():
        raise InputError("there is no such file or folder")
    if path.is_dir() or (path.is_file() and (is_json(path.name) or is_cricsheet_zip(path))):
        return None
    if not path.is_file():
        raise UnknownFormatError("it is a pipe or a device; save its content to a file")
    return find_header(read_start(path, HEAD_BYTES), LAYOUTS)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: it cannot be read ({error.strerror})") from None
