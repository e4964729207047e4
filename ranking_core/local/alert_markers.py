"""Remembers an alert without the database, and without room on the disk.

A marker is an empty file, which takes no block. If the home refuses even that, it is kept in shared memory.
"""

import fcntl
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

SHARED_MEMORY = Path("/dev/shm")


@contextmanager
def taking_turns(home: Path) -> Iterator[None]:
    """Locks the folder itself, which writes nothing."""
    with ExitStack() as stack:
        with suppress(OSError):
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(home, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def is_marked(home: Path, within: timedelta) -> bool:
    """For any subject."""
    for stem in _paths(home, ""):
        for path in stem.parent.glob(f"{stem.name}*"):
            with suppress(OSError):
                status = path.lstat()
                is_ours = path.parent == home or status.st_uid == os.geteuid()
                if is_ours and time.time() - status.st_mtime < within.total_seconds():
                    return True
    return False


def mark(home: Path, subject: str = "") -> None:
    for path in _paths(home, subject):
        with suppress(OSError):
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600))
            os.utime(path)
            return


def clear(home: Path, subject: str) -> None:
    """That subject's marker, and the one that has no subject."""
    for path in (*_paths(home, subject), *_paths(home, "")):
        with suppress(OSError):
            path.unlink()


def _paths(home: Path, subject: str) -> tuple[Path, Path]:
    name = f"alerted-{subject}" if subject else "alerted"
    return home / name, SHARED_MEMORY / f"power-rankings-{zlib.crc32(bytes(home)):08x}-{name}"
