"""Keeps a home's processes running until it is told to stop. A home has one supervisor at a time."""

import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ranking_core.errors import RankingsError
from ranking_core.local import postgres
from ranking_core.local.home import private_folder, write_private
from ranking_core.local.processes import ChildProcess, kill_remains, stop_together

START_SECONDS = 600
STEADY_SECONDS = 300  # A process that has run this long is not in a loop of crashes.


class StopRequestedError(Exception):
    """Ctrl-C, `rankings down` or the system asked the service to stop."""


class Supervisor:
    def __init__(self) -> None:
        self.stages: list[list[ChildProcess]] = []
        self.deaths: Counter[str] = Counter()
        """How often each process has died, without running steadily in between."""
        self._restart_at: dict[str, float] = {}
        self._is_stopping = False

    @property
    def children(self) -> list[ChildProcess]:
        return [child for stage in self.stages for child in stage]

    def request_stop(self, *_: object) -> None:
        self._is_stopping = True

    def pause(self, seconds: float) -> None:
        """The one place where a request to stop takes effect, so that nothing is left half started."""
        deadline = time.monotonic() + seconds
        while not self._is_stopping:
            if time.monotonic() >= deadline:
                return
            time.sleep(0.1)
        raise StopRequestedError

    def start(self, *children: ChildProcess) -> None:
        """Starts a stage of processes. Stages stop in the reverse order."""
        self.stages.append([])
        for child in children:
            child.start()
            self.stages[-1].append(child)

    def wait(self, is_ready: Callable[[], bool]) -> None:
        """While the service starts, a process that dies is an error and is not restarted."""
        deadline = time.monotonic() + START_SECONDS
        while not is_ready():
            for child in self.children:
                if not child.is_alive() and not is_ready():
                    child.kill()
                    raise RankingsError(f"The {child.name} failed. From {child.log}:\n{child.last_words()}")
            if time.monotonic() > deadline:
                raise RankingsError(f"The service did not get ready. See {self.children[-1].log.parent}.")
            self.pause(0.3)

    def run(self, child: ChildProcess) -> None:
        """Runs a process that is meant to end."""
        self.start(child)
        self.wait(lambda: child.process.poll() == 0)
        stop_together(self.stages.pop())

    def revive(self) -> Iterator[ChildProcess]:
        """Yields each process that has just died, and restarts it after a pause that grows to a minute."""
        now = time.monotonic()
        for child in self.children:
            if child.name in self._restart_at:
                if now >= self._restart_at[child.name]:
                    child.start()
                    del self._restart_at[child.name]
            elif not child.is_alive():
                child.kill()
                self._restart_at[child.name] = now + min(2 ** self.deaths[child.name] - 1, 60)
                self.deaths[child.name] += 1
                yield child
            elif now - child.started_at > STEADY_SECONDS:
                del self.deaths[child.name]


@contextmanager
def supervise(home: Path) -> Iterator[Supervisor]:
    """However the block ends, nothing of this home runs afterwards."""
    lock = _lock(home)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise RankingsError(f"`rankings up` already runs for {home}. `rankings down` stops it.") from None
    supervisor = Supervisor()
    signal.signal(signal.SIGINT, supervisor.request_stop)
    signal.signal(signal.SIGTERM, supervisor.request_stop)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        signal.signal(signal.SIGHUP, supervisor.request_stop)
    try:
        write_private(home / "up.pid", str(os.getpid()))
        kill_remains(home)
        with suppress(StopRequestedError):
            yield supervisor
    finally:
        for stage in reversed(supervisor.stages):
            stop_together(stage)
        postgres.stop(home)
        (home / "up.pid").unlink(missing_ok=True)
        lock.release()


def stop_all(home: Path) -> bool:
    """Stops the supervisor, or else whatever runs without one, and says whether there was anything."""
    if not home.exists():
        return False
    lock, was_up = _lock(home), False
    try:
        lock.acquire(timeout=0)
    except Timeout:
        was_up = True
        with suppress(FileNotFoundError, ProcessLookupError):
            os.kill(int((home / "up.pid").read_text()), signal.SIGTERM)
        try:
            lock.acquire(timeout=120)
        except Timeout:
            raise RankingsError(f"`rankings up` has not stopped. {home}/up.pid has its id.") from None
    try:
        return any([was_up, kill_remains(home), postgres.stop(home)])
    finally:
        lock.release()


def _lock(home: Path) -> FileLock:
    return FileLock(private_folder(home) / "up.lock", mode=0o600)
