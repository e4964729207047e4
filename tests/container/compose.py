"""Does what `docker compose up` would, with the commands, variables and checks of Compose's file.

Every service but Redis runs in the built image. For Postgres's own image, its programs stand in.
"""

import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from graphlib import TopologicalSorter

import psutil

from tests.container.image import ROOT, succeed
from tests.service import wait_for

COMPOSE = shutil.which("docker-compose")
HOSTS = {"postgres": "127.0.0.2", "rankings": "127.0.0.3", "redis": "127.0.0.4"}
"""None is 127.0.0.1, so that a server which listens only there is out of the others' reach."""

POSTGRES_ENTRY_POINT = """
    if [ ! -d "$PGDATA" ]; then
        initdb --username=postgres --pwfile=<(echo "$POSTGRES_PASSWORD") --encoding=UTF8 $POSTGRES_INITDB_ARGS
        echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
        echo "create database $POSTGRES_DB" | postgres --single postgres
    fi
    exec postgres -h '*' -k ''
"""


def read_config(folder, dotenv, text=None):
    (folder / "docker-compose.yml").write_text(text or (ROOT / "docker-compose.yml").read_text())
    (folder / ".env").write_text(dotenv)
    command = [COMPOSE or "docker-compose", "config", "--format=json"]
    return subprocess.run(command, cwd=folder, env={"HOME": folder}, capture_output=True, text=True)


@contextmanager
def own_network():
    """This thread and what it starts get a loopback of their own, where Compose's fixed ports are free."""
    with open("/proc/thread-self/ns/net") as former:  # noqa: PTH123
        os.unshare(os.CLONE_NEWNET)
        try:
            succeed("ip", "link", "set", "lo", "up")
            yield
        finally:
            os.setns(former, os.CLONE_NEWNET)


class Project:
    """Its volumes and each service's log are in `folder`."""

    def __init__(self, image, folder):
        self.image, self.folder, self.processes = image, folder, {}
        described = json.loads(succeed(*image.buildah, "inspect", "--type=image", "rankings"))
        self.default_command = described["Docker"]["config"]["Cmd"]
        hosts = HOSTS | {"localhost": "127.0.0.1", socket.gethostname(): "127.0.0.1"}
        (folder / "hosts").write_text("".join(f"{address} {name}\n" for name, address in hosts.items()))

    def configure(self, dotenv, text=None):
        # Compose prints a dollar sign as it must be written.
        self.services = json.loads(read_config(self.folder, dotenv, text).stdout.replace("$$", "$"))[
            "services"
        ]

    def up(self):
        needs = {name: service.get("depends_on", {}) for name, service in self.services.items()}
        for name in TopologicalSorter(needs).static_order():
            for needed, how in needs[name].items():
                if how["condition"] == "service_healthy":
                    self.wait_until_healthy(needed)
                else:
                    assert self.processes[needed].wait() == 0, self.log(needed)
            self.start(name)
        self.wait_until_healthy("rankings")

    def start(self, name):
        own = ["bash", "-ec", POSTGRES_ENTRY_POINT] if name == "postgres" else self.default_command
        command = self._inside(name, self.services[name].get("command") or own)
        with (self.folder / f"{name}.txt").open("a") as log:
            self.processes[name] = subprocess.Popen(
                command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def wait_until_healthy(self, name):
        def is_healthy():
            assert self.processes[name].poll() is None, self.log(name)
            return self.is_healthy(name)

        wait_for(is_healthy, name)

    def is_healthy(self, name):
        kind, *check = self.services[name]["healthcheck"]["test"]
        return self.exec(name, *(["sh", "-c", *check] if kind == "CMD-SHELL" else check)).returncode == 0

    def exec(self, name, *command, **options):
        command = self._inside(name, command)
        return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)

    def output(self, name, *command):
        result = self.exec(name, *command, input="")
        assert result.returncode == 0, result.stderr
        return result.stdout

    def log(self, name):
        return (self.folder / f"{name}.txt").read_text()

    def stop(self, name):
        """Signals the service's own process, not buildah's, and gives its exit status."""
        process = self.processes.pop(name)
        if process.poll() is None:
            family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
            main = next(member for member in family if "buildah" not in member.cmdline()[0])
            main.send_signal(signal.SIGINT if name == "postgres" else signal.SIGTERM)
        return process.wait(timeout=120)

    def down(self):
        for name in reversed(list(self.processes)):
            self.stop(name)

    def _inside(self, name, command):
        """The variables arrive in a file, as buildah's options would put passwords on a command line."""
        service, file = self.services[name], self.folder / f"{name}.env"
        variables = dict(service["environment"])
        if name == "postgres":
            [programs] = self.image.root.glob("opt/*/lib/*/site-packages/*/pginstall18/bin")
            variables["PATH"] = f"/{programs.relative_to(self.image.root)}:/usr/bin"
            variables["PGDATA"] = "/var/lib/postgresql/data"
        file.write_text("".join(f"export {key}={shlex.quote(value)}\n" for key, value in variables.items()))
        with_variables = ["sh", "-c", '. "$0" && exec "$@"']
        if name == "redis":
            return [*with_variables, file, *command]
        mounts = [f"{self.folder}/hosts:/etc/hosts:ro", f"{file}:/run/{file.name}:ro"]
        mounts += [f"{self._volume(volume)}:{volume['target']}" for volume in service["volumes"]]
        run = [
            *self.image.buildah,
            "run",
            "--isolation=chroot",
            "--no-hosts",
            *(f"--volume={mount}" for mount in mounts),
        ]
        return [*run, self.image.container, "--", *with_variables, f"/run/{file.name}", *command]

    def _volume(self, volume):
        """A new one is like its folder in the image, as with Docker. Postgres runs as the image's user."""
        path = self.folder / volume["source"]
        if not path.exists():
            model = "/home/rankings" if volume["source"] == "postgres" else volume["target"]
            like = (self.image.root / model.lstrip("/")).stat()
            path.mkdir(like.st_mode & 0o777)
            os.chown(path, like.st_uid, like.st_gid)
        return path
