"""Whether the home has room, and whether a failure comes of a full disk. Nothing here writes."""

import errno
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ranking_core.errors import DiskFullError, InputError, SourceError
from ranking_core.local.redaction import redactor
from ranking_core.settings import Settings

FULL_BYTES = (
    32 * 2**20
)  # Postgres stops when it cannot make a WAL file of 16 MiB, and then deletes its draft.
LOW_BYTES = 500 * 10**6
FULL_INODES = 16
DISK_FULL_SQLSTATE = "53100"
NO_SPACE = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT))
DETAIL_CHARACTERS = 400
HEADLINE = "A disk is full."


class _Room(NamedTuple):
    folder: Path
    free_bytes: int
    has_inodes: bool

    @property
    def is_full(self) -> bool:
        return self.free_bytes < FULL_BYTES or not self.has_inodes

    def __str__(self) -> str:
        room = f"{self.free_bytes / 1e6:.0f} MB are free" if self.has_inodes else "it can hold no more files"
        return f"The disk of {self.folder} is {'full' if self.is_full else 'nearly full'}: {room}."


def disk_problems(settings: Settings) -> list[str]:
    """A sentence for each of the home's disks that is full, or nearly so."""
    return [str(room) for room in _rooms(settings) if room.is_full or room.free_bytes < LOW_BYTES]


def full_disks(settings: Settings) -> list[str]:
    """Only those on which writing fails, or is about to."""
    return [str(room) for room in _rooms(settings) if room.is_full]


def as_full_disk(error: BaseException, settings: Settings) -> DiskFullError | None:
    """The error to give in place of this one, if a full disk explains it.

    A Postgres that has crashed does not say why, so the home's own disks are looked at too.
    """
    if isinstance(error, DiskFullError):
        return error
    full, cause = full_disks(settings), next(filter(_tells_of_no_space, _chain(error)), None)
    if cause is None and (not full or isinstance(error, InputError | SourceError)):
        return None
    where = " ".join(full) or ("It is Postgres's." if hasattr(cause, "pgcode") else "")
    detail = " ".join(redactor(settings)(str(cause or error)).split())
    detail = detail if len(detail) <= DETAIL_CHARACTERS else f"...{detail[-DETAIL_CHARACTERS:]}"
    sentences = (HEADLINE, where, f"Free some space, and run this again.\nThe failure was: {detail}")
    return DiskFullError(" ".join(filter(None, sentences)))


def _rooms(settings: Settings) -> Iterator[_Room]:
    """One for each disk: the home's larger folders may be mounted apart."""
    if not settings.has_home:
        return
    home, seen = settings.home, set()
    nearest = next(folder for folder in (home, *home.parents) if os.access(folder, os.F_OK))
    for folder in (nearest, *(home / name for name in ("postgres", "postgres/pg_wal", "backups", "logs"))):
        try:
            device, usage = folder.stat().st_dev, os.statvfs(folder)
        except OSError:
            continue
        if device not in seen and usage.f_blocks:  # Some file systems count no blocks, or no inodes.
            seen.add(device)
            has_inodes = not usage.f_files or usage.f_favail >= FULL_INODES
            yield _Room(folder, usage.f_bavail * usage.f_frsize, has_inodes)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _tells_of_no_space(error: BaseException) -> bool:
    """Postgres's programs tell it only in words. A source's words may be about its own disk."""
    if getattr(error, "pgcode", None) == DISK_FULL_SQLSTATE:
        return True
    return not isinstance(error, SourceError) and any(words in str(error) for words in NO_SPACE)
