"""Backups in pg_dump's custom format, and the way back from one."""

import os
import re
import subprocess
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile, mkstemp

from ranking_core.errors import InputError, RankingsError
from ranking_core.jobs.context import Context
from ranking_core.jobs.operate.logins import clients_for, reporter_login
from ranking_core.jobs.operate.setup import prepare
from ranking_core.local.binaries import Clients, program
from ranking_core.local.home import private_folder
from ranking_core.store.admin import backups, instance, migrations
from ranking_core.store.admin.blockers import run_past_readers
from ranking_core.store.database import Database


def back_up(database: Database, file: Path) -> None:
    """Dumps one consistent moment, while the service runs. The file appears only once it is whole."""
    clients = clients_for(database)
    try:
        descriptor, draft = mkstemp(dir=file.parent, prefix=f".{file.name}.", suffix=".partial")
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None
    os.close(descriptor)
    try:
        command = clients.command("pg_dump", "--format=custom", "--compress=1", f"--file={draft}")
        dump = subprocess.run(command, env=clients.environment, capture_output=True, text=True)
        if dump.returncode:
            raise RankingsError(f"The backup failed. {dump.stderr.strip()}")
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)


def dated_backup(context: Context, kind: str) -> Path:
    """A folder that the user chose is never made: it may be a share that is not mounted."""
    settings = context.settings
    folder = Path(settings.backup_folder or private_folder(settings.home / "backups"))
    file = folder / f"{kind}-{datetime.now(UTC):%Y-%m-%dT%H%M%S.%f}.dump"
    back_up(context.database, file)
    return file


def restore(context: Context, file: Path, *, overwrite: bool = False) -> Path | None:
    """Replaces the database with the backup, wholly or not at all. Gives the backup of what it overwrote."""
    database, file = context.database, file.absolute()
    is_simulated = _inspect(file)
    with database.lock("prepare"):
        if is_simulated != instance.is_simulated(database):
            raise InputError(
                f"{file} holds the demo's simulated data. Use `rankings --demo restore`."
                if is_simulated
                else f"{file} holds real data, and this database is the demo's."
            )
        holds_data = backups.holds_data(database)
        if holds_data and not overwrite:
            raise InputError("The database holds data. Add --force to replace it; it is backed up first.")
        overwritten = dated_backup(context, "before-restore") if holds_data else None
        run_past_readers(
            database,
            "restore",
            lambda url: _load(clients_for(database, url), file),
            lambda: reporter_login(database, context.settings),
        )
        prepare(database, context.settings)
    return overwritten


def _inspect(file: Path) -> bool:
    """Refuses what this release cannot restore, and says whether the data is simulated."""
    applied = {row["migration_id"] for row in _read_table(file, "public", backups.MIGRATIONS_TABLE)}
    described = _read_table(file, "ingest", backups.INSTANCE_TABLE)
    if not applied or not described:
        raise InputError(f"{file} is not a backup of power-rankings.")
    if newer := applied - {path.stem for path in migrations.FOLDER.glob("*.sql")}:
        raise InputError(f"{file} is from a newer release (it has migration {max(newer)}). Upgrade first.")
    return described[0]["is_simulated"] == "t"


def _read_table(file: Path, schema: str, table: str) -> list[dict[str, str]]:
    options = ("--data-only", f"--schema={schema}", f"--table={table}", "--file=-")
    read = subprocess.run([program("pg_restore"), *options, file], capture_output=True, text=True)
    if read.returncode:
        raise InputError(f"{file} is not a whole backup. {read.stderr.strip()}")
    copy = re.search(r"^COPY \S+ \((.*?)\) FROM stdin;\n(.*?)^\\\.$", read.stdout, re.M | re.S)
    if copy is None:
        return []
    return [dict(zip(copy[1].split(", "), row.split("\t"), strict=True)) for row in copy[2].splitlines()]


def _load(clients: Clients, file: Path) -> None:
    """Streams pg_restore's script into psql, and commits only if both got to its end."""
    options = ("--clean", "--if-exists", "--no-owner", "--no-acl", "--file=-")
    apply = clients.command("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1")
    environment = clients.environment | {"PGOPTIONS": "-c client_min_messages=error"}
    with TemporaryFile("w+", errors="replace") as errors:
        reader = subprocess.Popen(
            [program("pg_restore"), *options, file], stdout=subprocess.PIPE, stderr=errors
        )
        writer = subprocess.Popen(
            apply, env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors
        )
        assert reader.stdout is not None
        assert writer.stdin is not None
        with suppress(BrokenPipeError), reader, writer:  # A broken pipe means that psql met an error.
            writer.stdin.write(backups.BEGIN_RESTORE)
            writer.stdin.writelines(line for line in reader.stdout if line != backups.NEWER_SERVERS_ONLY)
            if reader.wait() == 0:
                writer.stdin.write(backups.END_RESTORE)
        if reader.returncode or writer.returncode:
            errors.seek(0)
            raise RankingsError(f"The restore failed, and nothing was changed.\n{errors.read(2000).strip()}")
