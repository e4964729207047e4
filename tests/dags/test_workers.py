"""The service at its largest: the built wheel, an ordinary user, their Postgres, Redis and two workers."""

import os
import pwd
import shutil
import site
import subprocess
import sys
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path

import psutil
import pytest
import requests

from ranking_core.local.home import free_port, is_listening
from ranking_core.store.database import Database
from tests.known_leagues import NBA
from tests.rows import checksums
from tests.service import Installation, is_alive, running, wait_for, wait_for_words

pytestmark = [
    pytest.mark.drill,
    pytest.mark.xdist_group("workers"),
    pytest.mark.skipif(not shutil.which("redis-server") and not os.getenv("CI"), reason="Needs redis-server"),
]

FIRST, LAST = date(2022, 3, 1), date(2022, 11, 15)
REDIS_PASSWORD = "r3dis-pa55word"
IMPATIENT = {
    "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "True",
    "AIRFLOW__CORE__MAX_TASK_RETRY_DELAY": "1",
    "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "30",
}


def ordinary_user():
    """An account other than root's, and a Python that it can run. Root's own is often in a private folder."""
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        check = f"import os; os.listdir({site.getsitepackages()[0]!r})"
        for python in (sys._base_executable, f"/usr/bin/python3.{sys.version_info.minor}"):
            with suppress(OSError, subprocess.CalledProcessError):
                subprocess.run([python, "-c", check], user=nobody.pw_uid, group=nobody.pw_gid, check=True)
                return nobody, python
    return None, sys._base_executable


@pytest.fixture(scope="module")
def wheel(public_folder, pytestconfig):
    """A new environment with the wheel in it. It borrows the dependencies, which are slow to install."""
    account, python = ordinary_user()
    venv, dist = public_folder / "venv", public_folder / "dist"
    subprocess.run(["uv", "build", "--wheel", "--out-dir", dist, pytestconfig.rootpath], check=True)
    subprocess.run([python, "-m", "venv", "--without-pip", venv], check=True)
    install = ["uv", "pip", "install", "--no-deps", "--compile-bytecode", "--python", venv]
    subprocess.run([*install, *dist.glob("*.whl")], check=True)
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(site.getsitepackages()[0])
    folder = public_folder / "work"
    folder.mkdir()
    if account:
        os.chown(folder, account.pw_uid, account.pw_gid)
    return {"folder": folder, "command": [venv / "bin/rankings"], "account": account, "HOME": str(folder)}


@pytest.fixture(scope="module")
def broker_url():
    port = free_port(0)
    with subprocess.Popen(["redis-server", "-"], stdin=subprocess.PIPE, text=True) as redis:
        redis.stdin.write(f"bind 127.0.0.1\nport {port}\nsave ''\nrequirepass {REDIS_PASSWORD}\n")
        redis.stdin.close()
        wait_for(lambda: is_listening(port), "Redis")
        yield f"redis://:{REDIS_PASSWORD}@127.0.0.1:{port}/0"
        redis.terminate()


def family(process):
    leader = psutil.Process(process.pid)
    return [leader, *leader.children(recursive=True)]


def kill(worker):
    for process in family(worker) if worker.poll() is None else []:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    worker.wait()


@pytest.fixture(scope="module")
def service(wheel, broker_url, new_settings, simulated):
    own = new_settings(copy_of=simulated).database_url
    installation = Installation(
        **wheel, **IMPATIENT, RANKINGS_DATABASE_URL=own, RANKINGS_BROKER_URL=broker_url
    )
    with running(installation) as service, ExitStack() as stack:
        outputs = [installation.folder / f"worker-{number}.txt" for number in (1, 2)]
        service.workers = [installation.spawn("worker", "--slots=1", output=output) for output in outputs]
        for worker in service.workers:
            stack.callback(kill, worker)
        for worker, output in zip(service.workers, outputs, strict=True):
            wait_for_words(worker, output, " ready.")
        yield service


def test_the_wheel_brings_its_dags_and_its_page(service, public_folder):
    files = {Path(file) for (file,) in service.airflow_rows("select fileloc from dag")}
    assert "nightly.py" in {file.name for file in files}
    assert all(file.is_relative_to(public_folder.resolve()) for file in files)
    headers = {"Authorization": f"Bearer {service.token('viewer')}"}
    assert requests.get(f"{service.url}/rankings/", headers=headers, timeout=120).ok
    assert not (service.home / "postgres").exists()


def test_an_ordinary_user_can_have_the_embedded_postgres(wheel):
    installation = Installation(**wheel, RANKINGS_HOME=str(wheel["folder"] / "embedded"))
    assert installation.run("sql", "--csv", "select count(*) from games").stdout == "count\n0\n"
    assert installation.run("down").stdout == "Stopped.\n"


def test_a_replay_that_loses_a_worker_equals_a_single_process(service, wheel, new_settings, simulated):
    alone = new_settings(copy_of=simulated)
    service.unpause("replay_history")
    service.trigger("replay_history", leagues=["nba"], **{"from": str(FIRST), "to": str(LAST)})

    def is_midway():
        victims = [process.pid for process in family(service.workers[0])]
        query = (
            "select from task_instance where state = 'running' and region_index > 1 and pid = any(%(pids)s)"
        )
        return service.airflow_rows(query, {"pids": victims})

    wait_for(is_midway, "a task on the first worker")
    kill(service.workers[0])
    command = Installation(**wheel, RANKINGS_DATABASE_URL=alone.database_url)
    assert command.run("rate", "--league=nba", "--from", FIRST, "--to", LAST).returncode == 0
    assert service.settle() == {"replay_history": "success"}
    assert service.airflow_rows("select from task_instance where try_number > 1")

    with Database(service.owner_url) as spread, Database(alone.database_url) as single:
        ours, theirs = checksums(spread), checksums(single)
        scores = "select season, method, games, brier::real from rankings.scorecard order by 1, 2"
        assert spread.rows(scores) == single.rows(scores) != []
        published = "select league, as_of, last_error from results.publications"
        assert spread.rows(published) == single.rows(published) == [("nba", LAST, None)]
    assert {method for (method,) in service.rows("select distinct method from history")} == set(NBA.methods)
    for table in ("ratings", "predictions", "states", "player_ratings", "changes"):
        assert ours[f"results.{table}"] == theirs[f"results.{table}"], table


def test_backtests_and_refits_run_as_mapped_tasks(service):
    chosen = {"leagues": ["nba"], "methods": ["colley"]}
    service.unpause("backtest", "refit")
    service.trigger("backtest", **chosen, **{"from": "2022-03-01", "to": "2022-12-01"})
    service.trigger("refit", **chosen, as_of="2023-05-01")
    assert set(service.settle().values()) == {"success"}
    mapped = service.airflow_rows("select distinct task_id from task_instance where region_index >= 0")
    assert {("forecast_games",), ("refit_method",)} <= set(mapped)
    assert "log_loss" in service.task_logs("backtest")


def test_nothing_shows_a_password_and_down_spares_the_users_postgres(service):
    password = service.owner_url.split(":")[2].partition("@")[0]
    assert not service.leaks(REDIS_PASSWORD, password)
    processes = service.processes()
    assert service.installation.run("down").stdout == "Stopped.\n"
    assert service.process.wait(timeout=120) == 0
    assert not any(map(is_alive, processes))
    assert service.rows("select count(*) from latest") == [(30,)]
