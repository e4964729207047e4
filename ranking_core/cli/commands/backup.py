"""A dump, and its way back."""

from pathlib import Path
from typing import Annotated

import typer

from ranking_core.cli.arguments import job_context
from ranking_core.errors import InputError

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write every row of the database to FILE. The service can keep running."""
    from ranking_core.jobs.operate.backup import back_up

    if file.exists() and not (force and file.is_file()):
        raise InputError(f"{file} exists. Choose another name, or add --force to replace an ordinary file.")
    with job_context() as context:
        back_up(context.database, file)
    print(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace a database that holds data.")] = False,
) -> None:
    """Bring back the database from a backup, wholly or not at all."""
    from ranking_core.jobs.operate import backup

    with job_context() as context:
        overwritten = backup.restore(context, file, overwrite=force)
    print(f"Restored {file}." + (f" What it replaced is in {overwritten}." if overwritten else ""))
