"""The features of the command line, and the baselines that they are held to."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from tempfile import TemporaryFile

from benchmarks.speed.costs import Cost, call_cost
from benchmarks.speed.installation import Installation, Measure
from ranking_core.jobs.operate.setup import open_database
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from ranking_core.urls import with_database

RATE_WRITES = ("results.ratings", "results.predictions", "results.player_ratings")


@contextmanager
def _empty_database(installation: Installation) -> Iterator[Settings]:
    """Migrated, and on the same server."""
    with open_database(installation.settings) as database:
        database.execute("create database empty")
        try:
            settings = installation.settings.replace(database_url=with_database(database.url, "empty"))
            open_database(settings).connection.close()
            yield settings
        finally:
            database.execute("drop database empty with (force)")


def _import_box_scores(installation: Installation, is_plain: bool) -> Cost:
    paths = sorted(installation.files.glob("nba/*_box/*"))
    with _empty_database(installation) as settings:
        if is_plain:
            command = (sys.executable, "-m", "benchmarks.speed.plain_import", *paths)
            return installation.process(*command, environment=os.environ | settings.as_environment())
        return installation.rankings("import", *paths, settings=settings)


def _copy_rated_rows(installation: Installation) -> Cost:
    """From ready CSV files into empty tables with the same keys and checks. No process has to start."""
    _ = installation.rated
    costs = []
    with open_database(installation.settings) as rated, _empty_database(installation) as settings:
        for table in RATE_WRITES:
            with TemporaryFile() as file, Database(settings.database_url or "") as empty:
                rated.connection.cursor().copy_expert(f"copy {table} to stdout (format csv)", file)
                file.seek(0)
                statement = f"copy {table} from stdin (format csv)"
                copy = partial(empty.connection.cursor().copy_expert, statement, file, size=2**18)
                costs.append(installation.with_postgres(partial(call_cost, copy)))
    return Cost(*map(sum, zip(*costs, strict=True)))


def _usual_night(installation: Installation) -> Cost:
    _ = installation.caught_up
    return installation.repeated(installation.night_by_command)


def _import_libraries(installation: Installation) -> Cost:
    code = "import typer, rich.console, rich.table, psycopg2"
    return installation.repeated(partial(installation.process, sys.executable, "-c", code))


def _command(line: str, is_quick: bool = False) -> Measure:
    """A quick command is repeated."""

    def measure(installation: Installation) -> Cost:
        _ = installation.rated
        today, backup = installation.today, installation.home / "speed.dump"
        values = {
            "today": today,
            "yesterday": today - timedelta(days=1),
            "year": today.year,
            "backup": backup,
        }
        words = (word.format_map(values) for word in shlex.split(line))
        run = partial(installation.rankings, *words)
        return installation.repeated(run) if is_quick else run()

    return measure


def _simulate(installation: Installation) -> Cost:
    _ = installation.caught_up  # The files hold no schedule.
    return installation.rankings("simulate", "--as-of", installation.today)


def _restore(installation: Installation) -> Cost:
    if not (backup := installation.home / "speed.dump").exists():
        OCCASIONAL["CLI backup"](installation)
    with _empty_database(installation) as settings:
        return installation.rankings("restore", backup, settings=settings)


FEATURES: dict[str, Measure] = {
    "CLI import, box scores": partial(_import_box_scores, is_plain=False),
    "baseline read_csv and COPY": partial(_import_box_scores, is_plain=True),
    "CLI import": lambda installation: installation.imported,
    "CLI rate": lambda installation: installation.rated,
    "baseline COPY of rated rows": _copy_rated_rows,
    "CLI run, first night": lambda installation: installation.caught_up,
    "CLI run": _usual_night,
    "CLI simulate": _simulate,
    "CLI show": _command("show --as-of {today}", is_quick=True),
    "baseline imports": _import_libraries,
    "CLI show --from": _command("show --from {year}-01-01 --as-of {today} --method massey"),
    "CLI predict": _command("predict BOS DEN --as-of {today}"),
    "CLI sql": _command("sql --csv 'select * from latest'", is_quick=True),
    "CLI status": _command("status"),
}
OCCASIONAL: dict[str, Measure] = {
    "CLI backup": _command("backup {backup}"),
    "CLI restore": _restore,
    "CLI refit, elo": _command("refit --league nba --method elo --through {yesterday}"),
    "CLI backtest": _command("backtest --to {today}"),
}
