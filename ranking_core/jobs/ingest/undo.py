"""Takes an import back: what lay beneath it returns, and what was published from it is computed again."""

from pathlib import Path

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.jobs.health.checks import check_data
from ranking_core.jobs.publish.catch_up import republish
from ranking_core.store.claims import imports
from ranking_core.store.facts.hosts import infer_hosts

IMPORTS_SHOWN = 5


def undo_import(context: Context, which: str, is_dry_run: bool = False) -> str:
    """`which` is an import's id, or `last`. Gives a sentence on what has changed."""
    database = context.database
    with database.transaction():
        database.lock_transaction("load")
        standing = imports.standing_imports(database)
        chosen = next(
            (one for one in standing if which.strip().lower() in ("last", str(one.import_id))), None
        )
        if chosen is None:
            newest = "; ".join(f"{one.import_id} ({Path(one.path).name})" for one in standing[:IMPORTS_SHOWN])
            raise InputError(
                f"There is no import {which!r} to undo. "
                + (
                    f"rankings.imports lists them all; the newest are {newest}."
                    if newest
                    else "None is on record."
                )
            )
        league = context.settings.league(chosen.league) if chosen.league else None
        changed = imports.undo_import(database, league, chosen.import_id, context.preference)
        if changed.keys() & {"matches", "hosts"}:
            infer_hosts(database, context.preference)
        if is_dry_run:
            database.connection.rollback()
    if not is_dry_run:
        republish(context, context.settings.leagues)
        check_data(context, context.settings.leagues)
    counts = ", ".join(f"{count:,} {table.replace('_', ' ')}" for table, count in changed.items())
    outcome = f"{counts} changed or gone" if counts else "nothing that is published rests on it"
    return f"import {chosen.import_id} ({chosen.path}): {outcome}"
