"""Creates, starts and stops the Postgres cluster in a home's postgres/ folder.

Postgres refuses to run as root, so for root it runs as `nobody`, who often may not walk the path to the home.
Each program therefore starts inside the data folder and knows it only as /proc/self/cwd.
"""

import os
import pwd
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil
from filelock import FileLock

from ranking_core.errors import RankingsError
from ranking_core.local import binaries
from ranking_core.local.home import LOOPBACK, claim_port, private_folder

PATIENCE_SECONDS = 300  # Recovery from a crash can take this long.
SHUTDOWN_SECONDS = 30
CONFIGURATION = f"""
listen_addresses = '{LOOPBACK}'
unix_socket_directories = ''
timezone = 'UTC'
log_timezone = 'UTC'
jit = off
# One log for each day of the week, in log/.
logging_collector = on
log_filename = '%a.log'
log_truncate_on_rotation = on
log_checkpoints = off
"""


class Cluster:
    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self.data = self.home / "postgres"
        self.lock = FileLock(self.home / "postgres.lock", mode=0o600)
        self.account = pwd.getpwnam("nobody") if os.geteuid() == 0 else None

    def start(self, owner: str, password: str, database: str) -> None:
        with self.lock:
            if not self.data.exists():
                self._create(owner, password, database)
            self._check_version()
            if self._wait_until_settled():
                return
            self._clear_remains()
            port = claim_port(self.home, "postgres")
            self._run(self.data, "pg_ctl", "start", "-w", f"-t{PATIENCE_SECONDS}", "-o", f"-p {port}")

    def stop(self) -> bool:
        with self.lock:
            postmaster = self._postmaster()
            if postmaster:
                postmaster.send_signal(signal.SIGINT)  # A "fast" shutdown: rolls back and checkpoints.
                try:
                    self._wait_until_gone(SHUTDOWN_SECONDS)
                except RankingsError:
                    # It hangs if asked while it recovers from a crash. The WAL makes an "immediate" one safe.
                    with suppress(psutil.NoSuchProcess):
                        postmaster.send_signal(signal.SIGQUIT)
                    self._wait_until_gone()
            self._clear_remains()
            return postmaster is not None

    def _create(self, owner: str, password: str, database: str) -> None:
        """Builds the cluster aside, so that one cut short is never taken for the real one."""
        draft = self.home / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        self._hand_over(private_folder(draft))
        login = (f"--username={owner}", "--pwfile=/dev/stdin", "--auth=scram-sha-256")
        locale = ("--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8")
        self._run(draft, "initdb", *login, *locale, text=password)
        script = f"create database {database}\nrevoke all on database postgres, template1 from public\n"
        self._run(draft, "postgres", "--single", "-c", "exit_on_error=on", "postgres", text=script)
        with (draft / "postgresql.conf").open("a") as file:
            file.write(CONFIGURATION)
        draft.rename(self.data)

    def _check_version(self) -> None:
        version = (self.data / "PG_VERSION").read_text().strip()
        if version != binaries.MAJOR_VERSION:
            raise RankingsError(
                f"{self.data} is from Postgres {version}, and this release has {binaries.MAJOR_VERSION}. "
                "Run `rankings backup` with the release that made it, and `rankings restore` in a new home."
            )

    def _processes(self) -> list[psutil.Process]:
        """This cluster's live processes. All work in the data folder, which a reused process id does not."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.name() == "postgres" and process.cwd() == str(self.data):
                    found.append(process)
        return found

    def _pid_file(self) -> list[str]:
        try:
            return (self.data / "postmaster.pid").read_text().split()
        except FileNotFoundError:
            return []

    def _postmaster(self) -> psutil.Process | None:
        pid = self._pid_file()[:1]
        return next((process for process in self._processes() if [str(process.pid)] == pid), None)

    def _wait_until_settled(self) -> bool:
        """Whether a server is ready, once any that is starting or stopping has done so."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._postmaster():
            if self._pid_file()[-1:] == ["ready"]:
                return True
            self._pause(deadline)
        return False

    def _wait_until_gone(self, seconds: float = PATIENCE_SECONDS) -> None:
        deadline = time.monotonic() + seconds
        while self._processes():
            self._pause(deadline)

    def _pause(self, deadline: float) -> None:
        if time.monotonic() > deadline:
            raise RankingsError(f"Postgres does not respond. Its logs are in {self.data / 'log'}.")
        time.sleep(0.05)

    def _clear_remains(self) -> None:
        """After `kill -9` of the server, its busy backends and its lock file would block the next one."""
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._wait_until_gone()
        (self.data / "postmaster.pid").unlink(missing_ok=True)

    def _hand_over(self, file: Path | int) -> None:
        if self.account:
            os.chown(file, self.account.pw_uid, self.account.pw_gid)

    def _run(self, data: Path, name: str, *arguments: str, text: str = "") -> None:
        account = self.account
        # Files, not pipes: the server would hold a pipe open, and `nobody` could not reopen one.
        with TemporaryFile("w+") as source, TemporaryFile("w+") as output:
            source.write(text)
            source.seek(0)
            self._hand_over(source.fileno())
            status = subprocess.call(
                [binaries.public_program(name) if account else binaries.program(name), *arguments],
                cwd=data,
                env={"PGDATA": "/proc/self/cwd" if account else str(data), "LC_ALL": "C"},
                stdin=source,
                stdout=output,
                stderr=output,
                start_new_session=True,
                user=account.pw_uid if account else None,
                group=account.pw_gid if account else None,
                extra_groups=[] if account else None,
            )
            if status:
                output.seek(0)
                raise RankingsError(f"Postgres did not start (logs: {data / 'log'}).\n{output.read()}")
