"""Gets a change of the schema past the sessions whose locks are in its way.

Every new reader queues behind a statement that waits for an exclusive lock. So the change never stays in the
queue: it is rolled back, and tried again once those sessions' transactions are over.
"""

import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from threading import Event
from typing import NamedTuple

from psycopg2.errors import InsufficientPrivilege

from ranking_core.errors import RankingsError
from ranking_core.store.admin.roles import REPORTER
from ranking_core.store.database import Database, DatabaseUnavailableError
from ranking_core.store.queries import queries_of
from ranking_core.urls import with_application

sql = queries_of(__file__)
log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
QUEUE_SECONDS = 0.4  # Less than Postgres's deadlock_timeout, after which it might end the change itself.
GRACE_SECONDS = 3.0
PATIENCE_SECONDS = 10.0
ATTEMPTS = 5


class BlockedError(RankingsError):
    """A session that we may not end holds a lock that a restore or a migration needs."""


class Blocker(NamedTuple):
    pid: int
    role: str
    application_name: str
    state: str | None
    since: datetime | None
    transaction_id: str

    def __str__(self) -> str:
        details = (self.application_name, self.state, f"begun {self.since}" if self.since else None)
        return f"session {self.pid} ({', '.join(filter(None, (f'role {self.role}', *details)))})"


def run_past_readers(
    database: Database, name: str, change: Callable[[str], None], reporter_url: Callable[[], str] | None
) -> None:
    """Runs `change`, which must connect by the URL that it is given, and be safe to run again if it fails.

    The reporter's sessions in its way are ended after a few seconds. Others are waited for a little longer.
    """
    watch = _Watch(database, name, reporter_url)
    for _ in range(ATTEMPTS):
        if not (blockers := watch.attempt(change)):
            return
        if still_open := watch.wait_for(blockers):
            blockers = still_open
            break
    raise BlockedError(
        f"The {name} was rolled back, because it needs locks held by {' and '.join(map(str, blockers))}. "
        "Run this again once that has finished, or have an administrator run: "
        + " ".join(f"select pg_terminate_backend({blocker.pid});" for blocker in blockers)
    )


@dataclass
class _Watch:
    database: Database
    name: str
    reporter_url: Callable[[], str] | None
    application: str = field(default_factory=lambda: f"rankings-{os.urandom(6).hex()}")
    first_blocked_at: float | None = None
    ended: set[int] = field(default_factory=set)

    def attempt(self, change: Callable[[str], None]) -> list[Blocker]:
        """Gives those to whom the change gave way, or none if it was made."""
        is_over = Event()
        with ThreadPoolExecutor(1) as pool:
            gave_way_to = pool.submit(self._keep_out_of_the_queue, is_over)
            try:
                change(with_application(self.database.url, self.application))
            except Exception:
                is_over.set()
                if gave_way_to.exception() or not gave_way_to.result():
                    raise
                return gave_way_to.result()
            finally:
                is_over.set()
        return []

    def wait_for(self, blockers: list[Blocker]) -> list[Blocker]:
        """Gives those whose transactions are still open when patience runs out."""
        log.info("The %s waits for %s.", self.name, " and ".join(map(str, blockers)))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while blockers and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
            blockers = self._left_of(
                [b for b in blockers if self.database.value(sql("is_open"), b._asdict())]
            )
        return blockers

    def _keep_out_of_the_queue(self, is_over: Event) -> list[Blocker]:
        ours, free_at, gave_way_to = {"application": self.application}, time.monotonic(), []
        while not is_over.wait(POLL_SECONDS):
            blockers = [Blocker(*row) for row in self.database.rows(sql("of_application"), ours)]
            if not blockers:
                free_at = time.monotonic()
            elif time.monotonic() - free_at > QUEUE_SECONDS and (left := self._left_of(blockers)):
                gave_way_to = left
                self.database.execute(sql("cancel_application"), ours)
        return gave_way_to

    def _left_of(self, blockers: list[Blocker]) -> list[Blocker]:
        """Ends the reporter's sessions, if their time is up."""
        self.first_blocked_at = self.first_blocked_at or time.monotonic()
        if time.monotonic() - self.first_blocked_at >= GRACE_SECONDS:
            for blocker in blockers:
                if blocker.role == REPORTER and blocker.pid not in self.ended and self._end(blocker):
                    self.ended.add(blocker.pid)
                    log.warning("Ended %s, which held up the %s. It can connect again.", blocker, self.name)
        return [blocker for blocker in blockers if blocker.pid not in self.ended]

    def _end(self, blocker: Blocker) -> bool:
        """An owner may lack the right, but a role can always end its own sessions."""
        with suppress(InsufficientPrivilege):
            return bool(self.database.value(sql("terminate"), blocker._asdict()))
        url, self.reporter_url = self.reporter_url, None  # A login that fails is not tried again.
        if url:
            with suppress(DatabaseUnavailableError, InsufficientPrivilege), Database(url()) as reporter:
                is_ended = bool(reporter.value(sql("terminate"), blocker._asdict()))
                self.reporter_url = url
                return is_ended
        return False
