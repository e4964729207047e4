"""A long-running process of the service, with all that it spawns.

Each leads a session of its own, and the session's id is on file. So its children can be found and ended even
after it, or `rankings up` itself, has been killed.
"""

import logging
import os
import subprocess
import time
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from dataclasses import dataclass, field
from logging.handlers import RotatingFileHandler
from pathlib import Path
from threading import Thread

import psutil

from ranking_core.local.home import private_folder, write_private

LOG_BYTES = 5 * 2**20
GRACE_SECONDS = 8


@dataclass
class ChildProcess:
    name: str
    command: list[str]
    home: Path
    environment: dict[str, str] = field(repr=False)
    redact: Callable[[str], str]

    @property
    def log(self) -> Path:
        return self.home / "logs" / f"{self.name}.log"

    def start(self) -> None:
        folder = private_folder(self.home / "run")
        self.process = subprocess.Popen(
            self.command,
            cwd=folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        self.started_at = time.monotonic()
        write_private(folder / f"{self.name}.session", str(self.process.pid))
        self._logger = Thread(target=self._keep_log, args=[self.process], daemon=True)
        self._logger.start()

    def is_alive(self) -> bool:
        return self.process.poll() is None

    def last_words(self) -> str:
        return "\n".join(self.log.read_text().splitlines()[-15:])

    def kill(self) -> None:
        _kill(_members(self.process.pid))
        self.process.wait()
        self._logger.join(timeout=5)
        (self.home / "run" / f"{self.name}.session").unlink(missing_ok=True)

    def _keep_log(self, process: subprocess.Popen[str]) -> None:
        private_folder(self.log.parent)
        assert process.stdout is not None
        file = RotatingFileHandler(self.log, "a", LOG_BYTES, 1, "utf-8")
        with process.stdout, suppress(OSError), closing(file):  # On a full disk, the last lines are lost.
            for line in process.stdout:
                file.handle(logging.makeLogRecord({"msg": self.redact(line.rstrip())}))


def stop_together(children: list[ChildProcess]) -> None:
    """Asks them to end, and kills what is left after a while: a scheduler can hang as it stops."""
    families = [process for child in children for process in _members(child.process.pid)]
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    while time.monotonic() < deadline and any(child.is_alive() for child in children):
        time.sleep(0.05)
    _kill(families)
    for child in children:
        child.kill()


def kill_remains(home: Path) -> bool:
    """Ends the processes of an `up` that was killed, and says whether there were any."""
    found = False
    for record in home.glob("run/*.session"):
        members = _members(int(record.read_text()))
        # The id may be someone else's by now, but then none of its processes works in our folder.
        if any(_works_in(process, record.parent) for process in members):
            _kill(members)
            found = True
        record.unlink()
    return found


def _works_in(process: psutil.Process, folder: Path) -> bool:
    try:
        return process.cwd() == str(folder)
    except psutil.Error:
        return False


def _members(session: int) -> set[psutil.Process]:
    """The session's processes and their descendants, some of which start sessions of their own."""
    members = set()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if os.getsid(process.pid) == session:
                members |= {process, *process.children(recursive=True)}
    return members


def _kill(processes: Collection[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        with suppress(psutil.Error):
            while time.monotonic() < deadline and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)
