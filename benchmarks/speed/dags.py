"""The features of Airflow: parsing the DAG files, and a night through them."""

import sys
from functools import partial
from pathlib import Path

from benchmarks.speed.costs import Cost
from benchmarks.speed.installation import Installation, Measure
from ranking_core import paths
from ranking_core.local import airflow
from ranking_core.settings import Settings

EMPTY_DAG = 'from airflow.sdk import DAG\n\ndag = DAG("empty")\n'


def _parse(installation: Installation, path: Path) -> Cost:
    """By running the file, as Airflow's guide to best practices measures it."""
    return installation.process(sys.executable, path, environment=installation.airflow_environment())


def _parse_empty(installation: Installation) -> Cost:
    (path := installation.home / "empty_dag.py").write_text(EMPTY_DAG)
    return installation.repeated(partial(_parse, installation, path))


def _parse_slowest(installation: Installation) -> Cost:
    """The slowest file is timed afresh, or it would be charged for the worst of everyone's luck."""
    files = [path for path in paths.DAGS.glob("*.py") if "DAG(" in path.read_text()]
    slowest = max(files, key=lambda path: _parse(installation, path).cpu_seconds)
    return installation.repeated(partial(_parse, installation, slowest))


def _night(installation: Installation) -> Cost:
    _ = installation.caught_up
    installation.process(*airflow.command("db", "migrate"), environment=installation.airflow_environment())

    def run(settings: Settings) -> Cost:
        command = (sys.executable, "-m", "benchmarks.speed.dag_night", installation.today)
        environment = installation.airflow_environment(settings)
        return installation.process(*command, environment=environment)

    return installation.night(run)


FEATURES: dict[str, Measure] = {
    "DAG parse, slowest file": _parse_slowest,
    "baseline empty DAG": _parse_empty,
    "DAG night": _night,
}
