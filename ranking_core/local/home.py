"""The small values that a home keeps from one run to the next: secrets and ports."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ranking_core.errors import InputError

LOOPBACK = "127.0.0.1"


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
    with os.fdopen(descriptor, "w") as file:
        file.write(text)
        file.flush()
        os.fsync(descriptor)
    draft = Path(name)
    if overwrite:
        draft.replace(path)
    else:
        with suppress(FileExistsError):
            path.hardlink_to(draft)
        draft.unlink()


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


def claim_port(home: Path, name: str, preferred: int = 0) -> int:
    """A free port for this part: the one it had last time, or else the preferred one, or else any."""
    port = free_port(saved_port(home, name) or preferred) or free_port(preferred) or free_port(0)
    if port is None:
        raise InputError(f"No port is free on {LOOPBACK}.")
    write_private(home / "ports" / name, str(port))
    return port


def free_port(port: int, host: str = LOOPBACK) -> int | None:
    """The port if a server could listen on it now. For 0, the system picks one."""
    try:
        with socket.create_server((host, port)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        return None


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(2)
        return probe.connect_ex((LOOPBACK, port)) == 0
