"""Cricsheet's JSON: a folder, a zip or one match."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import Match, Reject
from ranking_core.sources.cricket.cricsheet import read_match, read_matches
from ranking_core.sources.files.cricket.matches import wanted_leagues
from ranking_core.sources.files.tabular.frames import Frames, frame_of_records
from ranking_core.sources.files.which_league.stated import known_leagues, left_out, refusal
from ranking_core.sources.unpack import MAX_FILE_BYTES, MAX_MEMBER_BYTES, is_json, json_members, read_whole

NO_MATCH = "holds no international in Cricsheet's JSON, and no match of a declared league of clubs"


def is_cricsheet_zip(path: Path) -> bool:
    """A workbook is a zip too, so the name must say so."""
    return path.suffix.lower() == ".zip"


def read_scorecards(path: Path, leagues: Sequence[League], named: League | None) -> tuple[Frames, list[str]]:
    """With notes. `file_row` counts the matches."""
    known = {league.name: league for league in known_leagues(leagues) if league.sport == "cricket"}
    records = _read(path, list(known.values()))
    found = Counter(known[record.league] for record in records if isinstance(record, Match))
    wanted = wanted_leagues(leagues, named)
    others = Counter({league: count for league, count in found.items() if league not in wanted})
    if found and others == found:
        raise refusal(found, leagues, named)
    rows = list(enumerate(records, start=1))
    matches = {
        row: match for row, match in rows if isinstance(match, Match) and known[match.league] in wanted
    }
    rejects = {row: reject for row, reject in rows if isinstance(reject, Reject)}
    frames: Frames = {Match: frame_of_records(Match, matches), Reject: frame_of_records(Reject, rejects)}
    notes = left_out(others, "matches") if records else [f"Nothing is loaded: it {NO_MATCH}."]
    return frames, notes


def _read(path: Path, leagues: list[League]) -> list[Match | Reject]:
    if path.is_dir():
        return read_matches(_json_files(path), leagues)
    if not is_cricsheet_zip(path):
        return list(filter(None, [read_match(path.name, read_whole(path, MAX_MEMBER_BYTES), leagues)]))
    if records := read_matches(json_members(read_whole(path, MAX_FILE_BYTES)), leagues):
        return records
    raise InputError(
        f"the archive {NO_MATCH}; unpack any CSV files, or declare the clubs' league with its `teams` and "
        "a `[sources.cricsheet]` that names its `event`, as docs/leagues.md shows"
    )


def _json_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.iterdir()):
        if is_json(path.name) and path.is_file():
            try:
                yield path.name, read_whole(path, MAX_MEMBER_BYTES)
            except InputError as error:
                raise InputError(f"{path.name}: {error}") from None
