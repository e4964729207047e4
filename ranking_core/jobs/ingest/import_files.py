"""Imports files. Each loads in one transaction, and one that cannot be read does not stop the others."""

import logging
from collections.abc import Sequence
from pathlib import Path

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.jobs.ingest.own_games import load_own_games
from ranking_core.jobs.progress import progress
from ranking_core.leagues import League
from ranking_core.leagues.records import Game
from ranking_core.sources.files import FileContents, find_files, read_file
from ranking_core.store.facts.hosts import infer_hosts
from ranking_core.store.facts.loading import IMPORT, LoadSummary, load, refresh_statistics, stray_lines

log = logging.getLogger(__name__)

REASONS_SHOWN = 5


def import_files(context: Context, paths: Sequence[Path], league: League | None = None) -> LoadSummary:
    """Raises `InputError`, after loading all the rest, if a file or a row could not be read."""
    database, settings, found = context.database, context.settings, find_files(paths)
    for skipped in found.skipped:
        log.info("Skipped %s", skipped)
    total, faults, with_lines = LoadSummary(), list[str](), set[League]()
    with progress("importing", len(found.files)) as advance:
        for path in found.files:
            try:
                contents = read_file(path, settings.leagues, league)
                summary = _load(context, path, contents, is_named=league is not None)
            except InputError as error:
                faults.append(str(error))
                continue
            finally:
                advance()
            faults += _report(path, contents, summary)
            with_lines |= {contents.league} if contents.league and summary.read["lines"] else set()
            total.add(summary)
    refresh_statistics(database, total)
    if total.read["matches"]:
        with database.transaction():
            infer_hosts(database, [*settings.sources, IMPORT])
    for priced in with_lines:
        if strays := stray_lines(database, priced):
            message = "%d lines fit no game and are not used, such as %s. Dates must be those of %s."
            log.warning(message, len(strays), strays[0], priced.time_zone)
    if faults:
        raise InputError("\n".join(faults))
    return total


def _load(context: Context, path: Path, contents: FileContents, is_named: bool) -> LoadSummary:
    league, frames, _ = contents
    with context.database.transaction():
        if league and not league.topics and len(frames.get(Game, ())):
            return load_own_games(context, league, path, frames, is_named)
        return load(context.database, league, frames, IMPORT, context.settings.sources, f"{path.name}, ")


def _report(path: Path, contents: FileContents, summary: LoadSummary) -> list[str]:
    """Logs what became of a file, and gives its fault, if it has one."""
    log.info("%s: %s%s", path, f"{contents.league.name}: " if contents.league else "", summary)
    for note in contents.notes:
        log.warning("%s: %s", path, note)
    reasons = "".join(f"\n  {reject.reason}" for reject in summary.rejects[:REASONS_SHOWN])
    if unread := len(summary.rejects) - summary.refused.total():
        return [f"{path}: {unread:,} of its rows could not be read; the rest loaded.{reasons}"]
    if summary.rejects and len(summary.rejects) >= summary.read.total():
        return [f"{path}: every row was set aside.{reasons}"]
    if reasons:
        log.warning("Set aside:%s", reasons)
    return []
