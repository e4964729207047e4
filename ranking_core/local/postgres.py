"""The embedded Postgres of a home. Asking for one that already runs is cheap, because every command does."""

import os
from pathlib import Path

from ranking_core.local.home import LOOPBACK, is_listening, private_folder, saved_port, secret

OWNER = "postgres"
DATABASE = "rankings"


def ensure_running(home: Path) -> str:
    """Creates and starts the server as needed, and gives the URL of its database, as the owner."""
    password = secret(private_folder(home), OWNER)
    if not is_running(home):
        from ranking_core.local.cluster import Cluster

        Cluster(home).start(OWNER, password, DATABASE)
    return f"postgresql://{OWNER}:{password}@{LOOPBACK}:{saved_port(home, 'postgres')}/{DATABASE}"


def is_running(home: Path) -> bool:
    try:
        pid, _, _, port, *_, status = (home / "postgres" / "postmaster.pid").read_text().splitlines()
        os.kill(int(pid), 0)
    except OSError, ValueError:
        return False
    return status.strip() == "ready" and is_listening(int(port))


def stop(home: Path) -> bool:
    """Stops the server, and says whether there was one."""
    from ranking_core.local.cluster import Cluster

    return (home / "postgres").exists() and Cluster(home).stop()
