"""Who may log in to the UI: two fixed logins on loopback, and real accounts wherever others can reach it."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from ranking_core.errors import InputError
from ranking_core.local.home import secret, write_private

USERS = ("admin", "viewer")
SIMPLE_MANAGER = "airflow.api_fastapi.auth.managers.simple.simple_auth_manager.SimpleAuthManager"
FAB_MANAGER = "airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager"


@dataclass
class Record:
    """What became of the passwords in secrets/. A home has accounts from the time that it has a record."""

    hashes: dict[str, str] = field(default_factory=dict)
    """Of the password that each user was last given from its file."""
    outdated: list[str] = field(default_factory=list)
    """The users whom that password no longer lets in."""

    @classmethod
    def read(cls, home: Path) -> Self:
        return cls(**json.loads(_record(home).read_text())) if are_on(home) else cls()

    def write(self, home: Path) -> None:
        write_private(_record(home), json.dumps(asdict(self)))


def are_on(home: Path) -> bool:
    return _record(home).exists()


def reason_for(home: Path, host: str, *, were_asked_for: bool) -> str | None:
    """Why this start must have accounts, if it must."""
    if were_asked_for:
        return "--accounts"
    if not _is_loopback(host):
        return "A --host beyond loopback"
    if (url := public_url()) and (url.startswith("https:") or not _is_loopback(urlsplit(url).hostname or "")):
        return "A proxy's address in AIRFLOW__API__BASE_URL"
    # Going back would bring back a password that was changed in the UI.
    return "A home that has accounts" if are_on(home) else None


def public_url() -> str | None:
    """The UI's address as browsers know it, if that is not where it listens."""
    if not (url := os.getenv("AIRFLOW__API__BASE_URL")):
        return None
    with suppress(ValueError):
        if url.startswith(("http://", "https://")) and urlsplit(url).hostname:
            return url.rstrip("/")
    raise InputError("AIRFLOW__API__BASE_URL must be a URL like https://rankings.example.com.")


def passwords(home: Path) -> dict[str, str]:
    found = {user: secret(home, user) for user in USERS}
    for user, password in found.items():
        if not password:
            raise InputError(f"{home / 'secrets' / user} is empty. Put a password in it, or delete it.")
    return found


def prepare(home: Path, *, with_accounts: bool) -> None:
    """Before Airflow starts. Accounts themselves are made later, by `rankings_airflow.accounts`."""
    logins, current = _logins(home), passwords(home)
    if with_accounts:
        Record.read(home).write(home)
        logins.unlink(missing_ok=True)
    elif not logins.exists() or json.loads(logins.read_text()) != current:
        # The simple manager's tokens outlive a password, but not the key that signed them.
        (home / "secrets" / "jwt").unlink(missing_ok=True)
        write_private(logins, json.dumps(current))


def options(home: Path) -> dict[str, str]:
    """Airflow's, for any of its commands."""
    if are_on(home):
        return {
            "CORE__AUTH_MANAGER": FAB_MANAGER,
            "FAB__AUTH_ROLE_PUBLIC": "",
            "FAB__CONFIG_FILE": str(home / "airflow" / "webserver_config.py"),
            "FAB__COOKIE_SECURE": str((public_url() or "").startswith("https:")),
        }
    return {
        "CORE__AUTH_MANAGER": SIMPLE_MANAGER,
        "CORE__SIMPLE_AUTH_MANAGER_USERS": ",".join(f"{user}:{user}" for user in USERS),
        "CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(_logins(home)),
        "CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "False",
    }


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _record(home: Path) -> Path:
    return home / "airflow" / "accounts.json"


def _logins(home: Path) -> Path:
    return home / "airflow" / "logins.json"
