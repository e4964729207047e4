"""An Airflow that a team already has, set up for the service by the commands in docs/your-airflow.md."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import requests

from ranking_core.local import airflow, binaries
from ranking_core.local.home import free_port, random_password
from ranking_core.store.database import Database
from ranking_core.urls import with_database, with_login
from tests.service import AirflowApi, wait_for

ROOT = Path(__file__).parents[2]
THEIR_DAG = """
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG

with DAG("payroll", schedule=None):
    EmptyOperator(task_id="pay")
"""


def manual_steps():
    """The commands under each numbered step of the page."""
    section = (ROOT / "docs/your-airflow.md").read_text().split("\n## ")[1]
    _, *steps = re.split(r"\*\*\d\. ", section)
    return {number: re.findall(r"```sh\n(.*?)```", step, re.DOTALL) for number, step in enumerate(steps, 1)}


class StockAirflow(AirflowApi):
    """Its settings are Airflow's own, but that it keeps to loopback, has no examples and fits two cores."""

    def __init__(self, folder, postgres_url, **variables):
        self.folder, self.home, self.processes = folder, folder / "airflow", []
        self.url = f"http://127.0.0.1:{free_port(0)}"
        server, self.password = urlsplit(postgres_url), random_password()
        self.database_url = with_login(with_database(postgres_url, "rankings"), "rankings", self.password)
        for name in ("user", "tmp"):
            (folder / name).mkdir()
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("RANKINGS_", "AIRFLOW", "XDG_"))
        }
        self.environment = inherited | variables | {
            "PATH": os.pathsep.join([f"{folder}/venv/bin", str(binaries.program("")), *os.get_exec_path()]),
            "VIRTUAL_ENV": str(folder / "venv"),
            "XDG_DATA_HOME": str(folder / "user"),
            "TMPDIR": str(folder / "tmp"),
            "AIRFLOW_HOME": str(self.home),
            "AIRFLOW__API__HOST": "127.0.0.1",
            "AIRFLOW__API__PORT": self.url.rpartition(":")[2],
            "AIRFLOW__API__BASE_URL": self.url,
            "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
            "AIRFLOW__CORE__PARALLELISM": "3",
        }  # fmt: skip
        self.readers = {
            "PGHOST": server.hostname,
            "PGPORT": str(server.port),
            "PGUSER": server.username,
            "PGPASSWORD": server.password,
            "PASSWORD": self.password,
        }

    def shell(self, script):
        command, environment = ["bash", "-euo", "pipefail", "-c", script], self.environment | self.readers
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def install(self, requirements):
        subprocess.run(
            ["uv", "venv", "-q", "--seed", "-p", sys._base_executable, self.folder / "venv"], check=True
        )
        self.shell(
            f"uv --no-config pip install --quiet --compile-bytecode {requirements} && airflow db migrate"
        )
        (self.home / "dags").mkdir(exist_ok=True)
        (self.home / "dags/payroll.py").write_text(THEIR_DAG)

    def packages(self):
        return dict(line.lower().split("==") for line in self.shell("pip list --format freeze").split())

    def start(self):
        for part in (["api-server"], ["scheduler", "--skip-serve-logs"], ["dag-processor"]):
            with (self.folder / f"{part[0]}.log").open("a") as log:
                options = {"cwd": self.folder, "env": self.environment, "start_new_session": True}
                self.processes.append(subprocess.Popen(["airflow", *part], stdout=log, stderr=log, **options))
            wait_for(lambda: airflow.health(self.url) or self.processes[0].poll() is not None, "the API", 300)
        self.passwords = json.loads((self.home / "simple_auth_manager_passwords.json.generated").read_text())

    def stop(self):
        while self.processes:
            process = self.processes.pop()
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def rows(self, query):
        with Database(self.database_url) as database:
            return database.rows(query)

    def runs(self, dag_id="~"):
        return self.api(f"dags/{dag_id}/dagRuns?order_by=id&limit=100")["dag_runs"]

    def finish(self, run):
        """The run once it has ended."""
        path = f"dags/{run['dag_id']}/dagRuns/{quote(run['dag_run_id'])}"
        return wait_for(lambda: (now := self.api(path))["state"] in ("success", "failed") and now, path)

    def settle(self):
        """Every run, once two looks some seconds apart find the same ones, and all ended."""

        def are_ended():
            runs = self.runs()
            if runs and all(run["state"] in ("success", "failed") for run in runs):
                time.sleep(5)
                return self.runs() == runs and runs
            time.sleep(1)
            return None

        return wait_for(are_ended, "the runs to end")

    def backfill(self, **fields):
        """On SQLite, Airflow answers 503 while its scheduler holds the database."""

        def ask():
            reply = requests.post(
                f"{self.url}/api/v2/backfills", json=fields, headers=self._admin, timeout=120
            )
            assert reply.ok or reply.status_code == 503, reply.text
            return reply.ok

        wait_for(ask, "the backfill", 120)

    def page(self):
        return requests.get(f"{self.url}/rankings/", headers=self._admin, timeout=120)

    def task_states(self, run):
        tasks = self.api(f"dags/{run['dag_id']}/dagRuns/{quote(run['dag_run_id'])}/taskInstances")
        return {task["task_id"]: task["state"] for task in tasks["task_instances"]}

    def logs(self, dag_id="*"):
        return "".join(path.read_text() for path in self.home.glob(f"logs/dag_id={dag_id}/**/*.log"))
