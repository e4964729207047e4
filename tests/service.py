"""A real `rankings up`, driven from outside as a user would drive it."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cached_property
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import psutil
import pytest
import requests

from ranking_core.local import postgres
from ranking_core.local.home import saved_port
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from ranking_core.urls import with_database, with_login

RANKINGS = [str(Path(sys.executable).with_name("rankings"))]


def wait_for(condition, what, seconds=900):
    """Gives the condition's first true value. The limit only ends a hang: no test measures time."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting for {what}"
        time.sleep(0.3)
    return value


def wait_for_words(process, output, words):
    wait_for(lambda: words in output.read_text() or process.poll() is not None, words)
    assert process.poll() is None, output.read_text()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Installation:
    """Runs `rankings` on a home inside `folder`, with only the settings given. No source is in its reach."""

    def __init__(self, folder, command=RANKINGS, account=None, **variables):
        self.folder, self.command, self.home = folder, command, folder / "home"
        self.settings = Settings(home_dir=str(self.home), database_url=variables.get("RANKINGS_DATABASE_URL"))
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("RANKINGS_", "AIRFLOW"))}
        own = {"RANKINGS_HOME": str(self.home), "RANKINGS_MIRROR": "http://127.0.0.1:0"}
        self.options = {"cwd": folder, "env": inherited | own | variables, "text": True}
        if account:
            self.options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}

    def run(self, *arguments, **options):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, timeout=300, **self.options, **options)

    def spawn(self, *arguments, output):
        with output.open("w") as file:
            command = [*self.command, *map(str, arguments)]
            return subprocess.Popen(command, stdout=file, stderr=file, **self.options)


class AirflowApi:
    """For whoever has `url`, and `passwords` by user."""

    def token(self, user="admin"):
        login = {"username": user, "password": self.passwords[user]}
        return requests.post(f"{self.url}/auth/token", json=login, timeout=60).json()["access_token"]

    @cached_property
    def _admin(self):
        return {"Authorization": f"Bearer {self.token()}"}

    def api(self, path, method="GET", **body):
        reply = requests.request(
            method, f"{self.url}/api/v2/{path}", json=body, headers=self._admin, timeout=120
        )
        assert reply.ok, reply.text
        return reply.json()

    def unpause(self, *dag_ids):
        for dag_id in dag_ids:
            self.api(f"dags/{dag_id}", "PATCH", is_paused=False)

    def trigger(self, dag_id, logical_date=None, **parameters):
        return self.api(f"dags/{dag_id}/dagRuns", "POST", logical_date=logical_date, conf=parameters)


class Service(AirflowApi):
    """`url` is the UI's, `passwords` has its logins by user, and `reporter_url` is for SQL."""

    def __init__(self, installation, process, home, output):
        self.installation, self.process, self.home, self.output = installation, process, home, output
        self.url = f"http://127.0.0.1:{saved_port(home, 'airflow')}"
        self.secrets = {path.name: path.read_text() for path in home.glob("secrets/*")}
        self.passwords = {user: self.secrets[user] for user in ("admin", "viewer")}
        self.owner_url = installation.settings.database_url or postgres.ensure_running(home)
        self.reporter_url = with_login(self.owner_url, "reporter", self.secrets["reporter"])
        self.airflow_url = with_database(self.owner_url, self.owner_url.rpartition("/")[2] + "_airflow")

    def rows(self, query, values=None):
        with Database(self.reporter_url) as database:
            return database.rows(query, values)

    def airflow_rows(self, query, values=None):
        """From Airflow's own tables, which cost far less to poll than its API."""
        with Database(self.airflow_url) as database:
            return database.rows(query, values)

    def settle(self):
        """Waits until no run is due or under way, and gives the outcome of each DAG's last run."""
        busy = """
            select dag_id from dag_run where state in ('queued', 'running')
            union select target_dag_id from asset_dag_run_queue
            union select dag_id from dag where next_dagrun_create_after < now() and not is_paused
        """
        wait_for(lambda: not self.airflow_rows(busy), "the runs to end")
        return dict(self.airflow_rows("select dag_id, state from dag_run order by id"))

    def task_logs(self, dag_id="*"):
        return "".join(path.read_text() for path in self.home.glob(f"logs/tasks/dag_id={dag_id}/**/*.log"))

    def leaks(self, *more_secrets):
        """The logs and command lines that show a secret."""
        files = [*self.installation.folder.glob("*.txt"), *self.home.glob("**/*.log")]
        texts = {str(file): file.read_text() for file in files}
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                texts[str(process)] = " ".join(process.cmdline())
        secrets = [*self.secrets.values(), *more_secrets]
        return [place for place, text in texts.items() if any(secret in text for secret in secrets)]

    def part(self, name):
        return psutil.Process(int((self.home / "run" / f"{name}.session").read_text()))

    def postmaster(self):
        return psutil.Process(int((self.home / "postgres" / "postmaster.pid").read_text().split()[0]))

    def processes(self):
        embedded = [] if self.installation.settings.database_url else [self.postmaster()]
        roots = [psutil.Process(self.process.pid), *embedded]
        return {process for root in roots for process in (root, *root.children(recursive=True))}

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(timeout=120)


@contextmanager
def running(installation, *arguments):
    output = installation.folder / "up.txt"
    process = installation.spawn("up", *arguments, output=output)
    try:
        wait_for_words(process, output, "Ctrl-C")
        home = installation.home / "demo" if "--demo" in arguments else installation.home
        yield Service(installation, process, home, output)
    finally:
        installation.run("down")
        process.wait(timeout=120)


@pytest.fixture(scope="module")
def public_folder():
    """Unlike pytest's own, one that another account can enter."""
    with TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def installation(tmp_path):
    """The `rankings` command on an empty home."""
    installation = Installation(tmp_path)
    yield installation
    installation.run("down")


@pytest.fixture(scope="session")
def demo_service(tmp_path_factory):
    """`rankings up --demo`, after its first load. Mark each test that uses it `xdist_group("demo")`."""
    with running(Installation(tmp_path_factory.mktemp("demo")), "--demo") as service:
        assert set(service.settle().values()) == {"success"}
        yield service


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        alert = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.alerts.append(alert)
        self.send_response(self.server.status)
        self.end_headers()


@contextmanager
def listening_webhook():
    """Takes alerts at `url`, and keeps them in `alerts` while its `status` is 200."""
    with HTTPServer(("127.0.0.1", 0), _Webhook) as server:
        server.alerts, server.status, server.url = [], 200, f"json://127.0.0.1:{server.server_port}/t0ken"
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
