"""Imports files. Each loads in one transaction, and one that cannot be read does not stop the others."""

import logging
from collections.abc import Sequence
from pathlib import Path

from ranking_core.errors import InputError
from ranking_core.jobs.progress import progress
from ranking_core.jobs.session import open_database
from ranking_core.leagues.records import Reject
from ranking_core.settings import Settings
from ranking_core.sources.files import find_files, read_file
from ranking_core.store.facts.hosts import infer_hosts
from ranking_core.store.facts.loading import IMPORT, LoadSummary, load, refresh_statistics, stray_lines

log = logging.getLogger(__name__)

REASONS_SHOWN = 5


def import_files(settings: Settings, paths: Sequence[Path]) -> LoadSummary:
    """Raises `InputError`, after loading all the rest, if a file or a row could not be read."""
    found = find_files(paths)
    for skipped in found.skipped:
        log.info("Skipped %s", skipped)
    total, faults = LoadSummary(), []
    with open_database(settings) as database, progress("importing", len(found.files)) as advance:
        for path in found.files:
            try:
                frames = read_file(path, settings.leagues).frames
            except InputError as error:
                faults.append(str(error))
                continue
            finally:
                advance()
            with database.transaction():
                tally = load(database, frames, IMPORT, settings.sources, origin=f"{path.name}, ")
            log.info("%s: %s", path, tally)
            reasons = "".join(f"\n  {reject.reason}" for reject in tally.rejects[:REASONS_SHOWN])
            if unread := len(frames.get(Reject, ())):
                faults.append(f"{path}: {unread:,} of its rows could not be read; the rest loaded.{reasons}")
            elif tally.rejects and len(tally.rejects) >= tally.read.total():
                faults.append(f"{path}: every row was set aside.{reasons}")
            elif reasons:
                log.warning("Set aside:%s", reasons)
            total.add(tally)
        refresh_statistics(database, total)
        if total.read["matches"]:
            with database.transaction():
                infer_hosts(database, [*settings.sources, IMPORT])
        if total.read["lines"] and (strays := stray_lines(database)):
            log.warning(
                "%d lines fit no game and are not used, such as %s. Dates must be those of New York.",
                len(strays),
                strays[0],
            )
    if faults:
        raise InputError("\n".join(faults))
    return total
