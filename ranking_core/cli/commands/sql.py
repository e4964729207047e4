"""psql, as the read-only role."""

import csv
import os
import re
import sys
from typing import Annotated

import typer

from ranking_core.cli.arguments import job_context
from ranking_core.text import for_spreadsheet

app = typer.Typer()

NUMBER = re.compile(r"-[\d.]+(e[-+]\d+)?")


@app.command()
def sql(
    query: Annotated[str | None, typer.Argument(help="Without one, psql prompts or reads its input.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print results as CSV.")] = False,
) -> None:
    """Query the published tables with psql, as the read-only role `reporter`."""
    from ranking_core.jobs.operate.logins import clients_for, reporter_url

    with job_context() as context:
        clients = clients_for(context.database, reporter_url(context.database, context.settings))
    options = ["--csv", "--quiet"] if as_csv else []
    if query is not None:
        options += ["--no-psqlrc", "--pset=pager=off", f"--command={query}"]
    elif not sys.stdin.isatty():
        options += ["--no-psqlrc", "--set=ON_ERROR_STOP=1"]
    if context.settings.demo:
        print("Demo: all data is simulated.", file=sys.stderr, flush=True)
    command, environment = (
        clients.command("psql", *options),
        {"PGCLIENTENCODING": "UTF8"} | clients.environment,
    )
    if not as_csv:
        os.execve(command[0], command, environment)
    raise typer.Exit(_print_csv(command, environment))


def _print_csv(command: list[str], environment: dict[str, str]) -> int:
    """Passes on psql's CSV, with no cell that a spreadsheet would run. Gives psql's exit status."""
    import subprocess

    csv.field_size_limit(sys.maxsize)
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as psql:
        csv.writer(sys.stdout, lineterminator="\n").writerows(
            [cell if NUMBER.fullmatch(cell) else for_spreadsheet(cell) for cell in row]
            for row in csv.reader(psql.stdout or ())
        )
    return psql.returncode
