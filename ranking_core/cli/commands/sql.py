"""psql, as the read-only role."""

import os
import sys
from typing import Annotated

import typer

from ranking_core.settings import load_settings

app = typer.Typer()


@app.command()
def sql(
    query: Annotated[str | None, typer.Argument(help="Without one, psql prompts or reads its input.")] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print results as CSV.")] = False,
) -> None:
    """Query the published tables with psql, as the read-only role `reporter`."""
    from ranking_core.jobs.session import clients_for, reporter_url

    settings = load_settings()
    clients = clients_for(reporter_url(settings))
    options = ["--csv", "--quiet"] if csv else []
    if query is not None:
        options += ["--no-psqlrc", "--pset=pager=off", f"--command={query}"]
    elif not sys.stdin.isatty():
        options += ["--no-psqlrc", "--set=ON_ERROR_STOP=1"]
    if settings.demo:
        print("Demo: all data is simulated.", file=sys.stderr, flush=True)
    command = clients.command("psql", *options)
    os.execve(command[0], command, {"PGCLIENTENCODING": "UTF8"} | clients.environment)
