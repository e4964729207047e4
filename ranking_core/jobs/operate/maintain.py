"""Daily upkeep, so that a year of running neither fills the disk nor goes without a backup."""

import subprocess
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ranking_core.errors import RankingsError
from ranking_core.jobs.context import Context
from ranking_core.jobs.operate.backup import dated_backup
from ranking_core.jobs.operate.logins import airflow_environment
from ranking_core.local import airflow
from ranking_core.local.redaction import redactor
from ranking_core.store.database import Database
from ranking_core.store.ingest import upkeep

DAILY = "daily-????-??-??T??????*.dump"  # Narrow, because the folder may hold the user's files too.
HISTORY_AGE = timedelta(days=30)  # Logs, Airflow's runs, and replies that a newer one has superseded.
REPLY_AGE = timedelta(days=400)  # Over a year, so that a mended parser can read a whole season again.


def rotate_backups(context: Context) -> Path:
    """Makes a backup, and only then deletes any. A day keeps one, so reruns push no older day out."""
    newest = dated_backup(context, "daily")
    files = sorted(newest.parent.glob(DAILY))
    last_of_day = {file.name.partition("T")[0]: file for file in files}
    for file in set(files) - set(list(last_of_day.values())[-context.settings.backups :]):
        file.unlink()
    _delete_older(list(newest.parent.glob(f".{DAILY}.*.partial")), timedelta(days=1))
    return newest


def prune(context: Context) -> str:
    """Says what went. Logs and runs go only in the service's own Airflow: another's are its owner's."""
    lag = datetime.now(UTC) - context.clock.now
    replies = f"Deleted {prune_replies(context.database, lag):,} old saved replies"
    if not context.settings.has_home:
        return f"{replies}."
    logs = prune_logs(context.settings.home)
    prune_airflow(context)
    return f"{replies}, {logs:,} logs, and Airflow's runs of over {HISTORY_AGE.days} days ago."


def prune_replies(database: Database, lag: timedelta = timedelta()) -> int:
    """A mirror's replies are dated on the morning that it replays, which is `lag` ago."""
    upkeep.prune_rejects(database, REPLY_AGE)
    return upkeep.prune_replies(database, HISTORY_AGE + lag, REPLY_AGE + lag)


def prune_logs(home: Path) -> int:
    """Deletes the old logs of tasks and of DAG parsing. The processes' own logs rotate by size."""
    paths = sorted(home.glob("logs/*/**/*"), reverse=True)
    old_folders = [path for path in paths if path.is_dir() and _is_older(path, HISTORY_AGE)]
    deleted = _delete_older([path for path in paths if path.is_file()], HISTORY_AGE)
    for folder in old_folders:
        with suppress(OSError):  # It still holds a recent log.
            folder.rmdir()
    return deleted


def prune_airflow(context: Context) -> None:
    """Has Airflow delete its old runs. A task may not touch that database, so a new process does."""
    before = f"--clean-before-timestamp={datetime.now(UTC) - HISTORY_AGE:%Y-%m-%dT%H:%M:%S%z}"
    environment = airflow_environment(context.database, context.settings)
    clean = subprocess.run(
        airflow.command("db", "clean", before, "--skip-archive", "--error-on-cleanup-failure", "--yes"),
        env={name: value for name, value in environment.items() if name != "AIRFLOW__CORE__SQL_ALCHEMY_CONN"},
        capture_output=True,
        text=True,
    )
    if clean.returncode:
        raise RankingsError(f"`airflow db clean` failed.\n{redactor(context.settings)(clean.stderr)[-2000:]}")


def _delete_older(files: list[Path], age: timedelta) -> int:
    old = [file for file in files if _is_older(file, age)]
    for file in old:
        file.unlink(missing_ok=True)
    return len(old)


def _is_older(path: Path, age: timedelta) -> bool:
    return time.time() - path.lstat().st_mtime > age.total_seconds()
