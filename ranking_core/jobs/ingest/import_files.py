"""Imports files. Each loads in one transaction, and one that cannot be read does not stop the others."""

import hashlib
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.jobs.clock import latest_date
from ranking_core.jobs.context import Context
from ranking_core.jobs.health.checks import check_league
from ranking_core.jobs.health.summary import sentences
from ranking_core.jobs.ingest.imported_games import check_is_of_league, load_with_games
from ranking_core.jobs.ingest.preference import follow_preference
from ranking_core.jobs.progress import progress
from ranking_core.leagues import League
from ranking_core.leagues.records import Absence, Game, RosterSpot
from ranking_core.sources.files import FileContents, find_files, read_file
from ranking_core.store.claims import imports
from ranking_core.store.claims.origin import IMPORT, Origin
from ranking_core.store.facts.hosts import infer_hosts
from ranking_core.store.facts.loading import LoadSummary, load, refresh_statistics, stray_lines
from ranking_core.store.health.problems import open_problems

log = logging.getLogger(__name__)

REASONS_SHOWN = 5
OUTRANKED = "Rows that differ from a source's, which stay unless you add --override: %d."
UNMATCHED = "Names that match no one player in the box scores, and move no rating until they do: {:,} ({})."
NOT_HELD = (
    "A later report that clears the player, or gives another date, ends this. --override prevents that."
)
AWAITING_A_NIGHT = ("not_published", "rating_overdue", "no_season_odds", "results_are_old")


class ImportOptions(NamedTuple):
    league: League | None = None
    """Whose files they are. By default, the one that each fits."""
    columns: Mapping[str, str] = {}
    """Our name for each of the files' own headings."""
    is_override: bool = False
    is_dry_run: bool = False


def import_files(
    context: Context, paths: Sequence[Path], options: ImportOptions | None = None
) -> LoadSummary:
    """Raises `InputError`, after loading all the rest, if a file or a row could not be read.

    A dry run does just the same, in one transaction that is rolled back.
    """
    options = options or ImportOptions()
    database, leagues, found = context.database, context.settings.leagues, find_files(paths, options.columns)
    for skipped in found.skipped:
        log.info("Skipped %s", skipped)
    total, faults, with_lines = LoadSummary(), list[str](), set[League]()
    step = nullcontext if options.is_dry_run else database.transaction
    if not options.is_dry_run:
        follow_preference(context)
    with ExitStack() as stack:
        if options.is_dry_run:
            stack.enter_context(database.transaction())
            stack.callback(database.connection.rollback)
        known, outranked = set(open_problems(database, leagues)), imports.count_outranked(database)
        advance = stack.enter_context(progress("importing", len(found.files)))
        for path in found.files:
            try:
                contents = read_file(path, leagues, options.league, options.columns)
                contents = contents if options.is_override else _without_the_fit(contents)
                with step():
                    summary = _load(context, path, contents, options)
            except InputError as error:
                faults.append(str(error))
                continue
            finally:
                advance()
            faults += _report(path, contents, summary)
            with_lines |= {contents.league} if contents.league and summary.read["lines"] else set()
            total.add(summary)
        refresh_statistics(database, total)
        with step():
            if total.read["matches"]:
                infer_hosts(database, context.preference)
            for league in leagues:
                check_league(context, league)
        _warn_of_problems(context, known, with_lines)
        if (more := imports.count_outranked(database) - outranked) > 0:
            log.warning(OUTRANKED, more)
    if faults:
        raise InputError("\n".join(faults))
    return total


def _without_the_fit(contents: FileContents) -> FileContents:
    absences = contents.frames.get(Absence)
    if absences is None or not (is_fit := absences["status"] == "available").any():
        return contents
    note = f"Left out {is_fit.sum():,} players who were available, which only --override keeps."
    return contents._replace(
        frames={**contents.frames, Absence: absences[~is_fit]}, notes=[*contents.notes, note]
    )


def _load(context: Context, path: Path, contents: FileContents, options: ImportOptions) -> LoadSummary:
    database, (league, frames, _) = context.database, contents
    database.lock_transaction("load")
    if league and league.takes_any_team and len(frames.get(Game, ())):
        check_is_of_league(context, league, path, frames[Game], is_named=options.league is not None)
    record = imports.begin_import(
        database, str(path.resolve()), league, _digest(contents), options.is_override
    )
    today = latest_date(league)
    origin = Origin(IMPORT, today, today, record.import_id, path.name)
    if league and len(frames.get(Game, ())):
        summary = load_with_games(context, league, path, frames, origin)
    else:
        summary = load(database, league, frames, origin, context.preference)
    if record.is_repeat:  # It is the newest again.
        summary.changed.update(imports.republish(database, league, record.import_id, context.preference))
    else:
        imports.mark_held_absences(database, record.import_id)
    if league and frames.keys() & {Absence, RosterSpot}:
        summary.notices += _notices_on_players(context, league, contents, record.import_id, options)
    rows = sum(count for table, count in (summary.read - summary.refused).items() if table != "hosts")
    imports.finish_import(database, record.import_id, rows)
    summary.import_ids += [record.import_id] * (rows > 0 and not options.is_dry_run)
    return summary


def _notices_on_players(
    context: Context, league: League, contents: FileContents, import_id: int, options: ImportOptions
) -> Iterator[str]:
    """Why a row may not do what its author expects."""
    if names := imports.unmatched_names(context.database, import_id):
        yield UNMATCHED.format(len(names), ", ".join(names[:REASONS_SHOWN]))
    absences = contents.frames.get(Absence)
    is_replaceable = "injuries" in league.topics and not options.is_override
    if is_replaceable and absences is not None:
        has_length = absences["return_date"].notna() | absences["is_out_for_season"]
        if (has_length & (absences["status"] == "out")).any():
            yield NOT_HELD


def _digest(contents: FileContents) -> str:
    """Of what was read, so that the same file under other options, or a folder that has grown, is another."""
    digest = hashlib.sha256()
    for frame in contents.frames.values():
        digest.update(pd.util.hash_pandas_object(frame, index=False).to_numpy().tobytes())
    return digest.hexdigest()


def _report(path: Path, contents: FileContents, summary: LoadSummary) -> list[str]:
    """Logs what became of a file, and gives its fault, if it has one."""
    number = "".join(f" (import {import_id})" for import_id in summary.import_ids)
    log.info("%s%s: %s%s", path, number, f"{contents.league.name}: " if contents.league else "", summary)
    for note in (*contents.notes, *summary.notices):
        log.warning("%s: %s", path, note)
    reasons = "".join(f"\n  {reject.reason}" for reject in summary.rejects[:REASONS_SHOWN])
    if unread := len(summary.rejects) - summary.refused.total():
        return [f"{path}: {unread:,} of its rows could not be read; the rest loaded.{reasons}"]
    if summary.rejects and len(summary.rejects) >= summary.read.total():
        return [f"{path}: every row was set aside.{reasons}"]
    if reasons:
        log.warning("Set aside:%s", reasons)
    return []


def _warn_of_problems(context: Context, known: set[object], with_lines: set[League]) -> None:
    """Of the errors that the files have brought, but for the want of a rating, which any import brings."""
    errors = [
        problem
        for problem in open_problems(context.database, context.settings.leagues)
        if problem.severity == "error" and problem not in known and problem.kind not in AWAITING_A_NIGHT
    ]
    for sentence in sentences(errors):
        log.warning("%s", sentence)
    for league in with_lines:
        if strays := stray_lines(context.database, league):
            message = "%d stored lines fit no game and are not used, such as %s. Dates must be those of %s."
            log.warning(message, len(strays), strays[0], league.time_zone)
