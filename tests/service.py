"""A real `rankings up`, driven from outside as a user would drive it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
import requests

from ranking_core.leagues import LEAGUES
from ranking_core.local.home import saved_port
from ranking_core.settings import Settings
from ranking_core.store.database import Database

RANKINGS = [str(Path(sys.executable).with_name("rankings"))]


def wait_for(condition, what, seconds=300):
    """Gives the condition's first true value. The limit only ends a hang: no test measures time."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting for {what}"
        time.sleep(0.3)
    return value


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Installation:
    """Runs `rankings` on a home inside `folder`, with only the settings given. No source is in its reach."""

    def __init__(self, folder, command=RANKINGS, account=None, **variables):
        self.folder, self.command, self.home = folder, command, folder / "home"
        self.settings = Settings(home_dir=str(self.home))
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


class Service:
    """`url` is the UI's, `passwords` has its logins by user, and `reporter_url` is for SQL."""

    def __init__(self, installation, process, home, output):
        self.installation, self.process, self.home, self.output = installation, process, home, output
        self.url = f"http://127.0.0.1:{saved_port(home, 'airflow')}"
        self.secrets = {path.name: path.read_text() for path in home.glob("secrets/*")}
        self.passwords = {user: self.secrets[user] for user in ("admin", "viewer")}
        location = f"127.0.0.1:{saved_port(home, 'postgres')}/rankings"
        self.reporter_url = f"postgresql://reporter:{self.secrets['reporter']}@{location}"
        self.owner_url = f"postgresql://postgres:{self.secrets['postgres']}@{location}"

    def rows(self, query, values=None):
        with Database(self.reporter_url) as database:
            return database.rows(query, values)

    def token(self, user="admin"):
        login = {"username": user, "password": self.passwords[user]}
        return requests.post(f"{self.url}/auth/token", json=login, timeout=60).json()["access_token"]

    def api(self, path, method="GET", **body):
        headers = {"Authorization": f"Bearer {self.token()}"}
        reply = requests.request(method, f"{self.url}/api/v2/{path}", json=body, headers=headers, timeout=60)
        assert reply.ok, reply.text
        return reply.json()

    def trigger(self, dag_id, **parameters):
        """Starts a manual run, and gives its path in the API."""
        wait_for(lambda: dag_id in [dag["dag_id"] for dag in self.api("dags")["dags"]], dag_id)
        run = self.api(f"dags/{dag_id}/dagRuns", "POST", logical_date=None, conf=parameters)
        return f"dags/{dag_id}/dagRuns/{run['dag_run_id']}"

    def outcome(self, run):
        return wait_for(lambda: {self.api(run)["state"]} & {"success", "failed"}, run).pop()

    def runs(self, dag_id="~"):
        return self.api(f"dags/{dag_id}/dagRuns?limit=100")["dag_runs"]

    def part(self, name):
        return psutil.Process(int((self.home / "run" / f"{name}.session").read_text()))

    def postmaster(self):
        return psutil.Process(int((self.home / "postgres" / "postmaster.pid").read_text().split()[0]))

    def processes(self):
        roots = [psutil.Process(self.process.pid), self.postmaster()]
        return {process for root in roots for process in (root, *root.children(recursive=True))}

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(timeout=120)


@contextmanager
def running(installation, *arguments):
    output = installation.folder / "up.txt"
    process = installation.spawn("up", *arguments, output=output)
    try:
        wait_for(lambda: "Ctrl-C" in output.read_text() or process.poll() is not None, "`up`")
        assert process.poll() is None, output.read_text()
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

        def is_loaded():
            runs = service.runs()
            assert not [run["dag_id"] for run in runs if run["state"] == "failed"]
            leagues = service.rows("select distinct league from latest")
            return len(leagues) == len(LEAGUES) and all(run["state"] == "success" for run in runs)

        wait_for(is_loaded, "the first load")
        yield service
