"""The small values that a home keeps from one run to the next: secrets and ports."""

import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ranking_core.errors import InputError

LOOPBACK = "127.0.0.1"
ANY_PORT = 0


def private_folder(path: Path) -> Path:
    """Makes the folder, for its owner alone, if it is missing. One that exists keeps its permissions."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make {path}: {error.strerror}. Choose another RANKINGS_HOME.") from None
    return path


def write_private(path: Path, text: str, *, overwrite: bool = True) -> None:
    """Writes a file that only its owner reads, and that nobody ever sees half written."""
    from tempfile import mkstemp

    descriptor, name = mkstemp(dir=private_folder(path.parent))
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        if overwrite:
            draft.replace(path)
        else:
            with suppress(FileExistsError):
                path.hardlink_to(draft)
    finally:
        draft.unlink(missing_ok=True)


def random_password() -> str:
    return os.urandom(16).hex()


def secret(home: Path, name: str, generate: Callable[[], str] = random_password) -> str:
    """The secret of this name, generated on first use. Processes that ask at once get the same."""
    path = home / "secrets" / name
    if not os.access(path, os.R_OK):
        write_private(path, generate(), overwrite=False)
    return path.read_text().strip()


def saved_port(home: Path, name: str) -> int | None:
    path = home / "ports" / name
    return int(path.read_text()) if path.exists() else None


def claim_port(home: Path, name: str) -> int:
    """For a server that is about to start: the port that it had last time, or else any."""
    with reserved_port(home, name, [saved_port(home, name) or ANY_PORT, ANY_PORT]) as port:
        return port


@contextmanager
def reserved_port(home: Path, name: str, choices: list[int], host: str = LOOPBACK) -> Iterator[int]:
    """The first choice that is free, which is saved for the next start.

    A server can take many seconds to bind it. Holding the UDP port of that number keeps other homes off.
    """
    with socket.socket(type=socket.SOCK_DGRAM) as sign:
        for port in filter(None, (free_port(choice, host) for choice in choices)):
            try:
                sign.bind((LOOPBACK, port))
            except OSError:
                continue
            write_private(home / "ports" / name, str(port))
            yield port
            return
    raise InputError(f"Port {choices[0]} on {host} is busy or not allowed. Choose another, or omit --port.")


def free_port(port: int, host: str = LOOPBACK) -> int | None:
    """The port if a server could listen on it now. For ANY_PORT, the system picks one."""
    try:
        with socket.create_server((host, port)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        return None


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(2)
        return probe.connect_ex((LOOPBACK, port)) == 0
