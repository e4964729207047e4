"""Fixtures: a real Postgres, the simulated world, the reference data and its replay, and the command line."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from ranking_core.demo import serve, write_history
from ranking_core.jobs.operate.setup import open_database
from ranking_core.leagues import shipped
from ranking_core.local import postgres
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from ranking_core.store.facts.evidence import read_evidence, stored_seasons
from ranking_core.urls import with_database
from tests.edge import import_files

pytest_plugins = ["tests.service"]

SHARED = Path(__file__).resolve().parents[2] / "shared"
NOWHERE = "http://127.0.0.1:0"
"""A mirror that refuses every call, so that no test can reach a live source by mistake."""

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure():
    for variable in [name for name in os.environ if name.startswith("RANKINGS_")]:
        del os.environ[variable]
    os.environ["RANKINGS_MIRROR"] = NOWHERE


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps a file's tests on one worker, so that its fixtures are built once."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        (pytest.fail if os.getenv("CI") else pytest.skip)("the reference data is not beside the checkout")
    return SHARED


@pytest.fixture(scope="session")
def new_settings(tmp_path_factory):
    """Makes settings on a database of their own: an empty one, or a copy of another's."""
    home, numbers = tmp_path_factory.mktemp("cluster"), count()
    url = postgres.ensure_running(home)
    with Database(url) as server:
        server.execute("alter system set fsync = off")
        server.execute("select pg_reload_conf()")
    empty = Settings(home_dir=str(home), database_url=url, mirror=NOWHERE)
    open_database(empty).connection.close()

    def make(copy_of=empty, **changes):
        name, template = f"test_{next(numbers)}", copy_of.database_url.rpartition("/")[2]
        with Database(with_database(url, "postgres")) as server:
            server.execute(f"create database {name} template {template} strategy file_copy")
        own = {"home_dir": str(tmp_path_factory.mktemp("home")), "database_url": with_database(url, name)}
        return copy_of.replace(**own | changes)

    yield make
    postgres.stop(home)


@pytest.fixture
def settings(new_settings):
    return new_settings()


@pytest.fixture
def database(settings):
    with open_database(settings) as database:
        yield database


@pytest.fixture(scope="session")
def history(new_settings, shared):
    """All the reference data, imported and not rated. To write, use `new_settings(copy_of=history)`."""
    settings = new_settings()
    import_files(settings, [shared / "data"])
    return settings


@pytest.fixture(scope="session")
def simulated(new_settings, tmp_path_factory):
    """The simulated 2021-22 and 2022-23, with the cricket of 2022 and 2023: imported and not rated."""
    settings, folder = new_settings(), tmp_path_factory.mktemp("simulated")
    write_history(folder, 2, first_season=2022)
    import_files(settings, [folder])
    return settings


@pytest.fixture(scope="session")
def rows():
    """Gives a query's result as plain tuples, from the database of some settings."""

    def run(settings, query, **values):
        with Database(settings.database_url) as database:
            return [tuple(row) for row in database.rows(query, values or None)]

    return run


@pytest.fixture(scope="session")
def real_seasons(history):
    @cache
    def seasons_of(name):
        league = shipped()[name]
        with open_database(history) as database:
            return {
                season: read_evidence(database, league, season) for season in stored_seasons(database, league)
            }

    return seasons_of


@pytest.fixture
def mirror():
    """The simulated world on loopback, in the middle of a season."""
    with serve(date(2025, 1, 15)) as mirror:
        yield mirror


@pytest.fixture(scope="session")
def replay(shared):
    """Gives the address of the reference data's replay as of a date. Each runs until the tests end."""

    @contextmanager
    def running(today, *options):
        command = [
            sys.executable,
            shared / "tools/replay_sources.py",
            "--port=0",
            f"--today={today}",
            *options,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process.stdout.readline().strip()
            finally:
                process.terminate()

    with ExitStack() as stack:
        yield cache(lambda today, *options: stack.enter_context(running(today, *options)))


@pytest.fixture(scope="session")
def rankings():
    """Runs the real command with some settings. It must succeed unless `status` says otherwise."""

    def run(settings, *arguments, status=0):
        command = [Path(sys.executable).with_name("rankings"), *map(str, arguments)]
        result = subprocess.run(
            command, env=os.environ | settings.as_environment(), capture_output=True, text=True
        )
        assert result.returncode == status, result.stdout + result.stderr
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
