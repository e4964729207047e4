"""Compose's `setup`: all that takes Postgres's superuser, so that the service can do without one."""

import hashlib
import os
import sys

from ranking_core import paths
from ranking_core.errors import RankingsError
from ranking_core.jobs.operate.logins import reporter_login
from ranking_core.local.home import write_private
from ranking_core.settings import Settings, load_settings
from ranking_core.store.admin import roles
from ranking_core.store.admin.blockers import run_past_readers
from ranking_core.store.database import Database
from ranking_core.urls import split_password, with_database

ACCOUNT = "rankings_service"  # Not `rankings`: a role's new tables go to the schema of its own name.


def set_up(settings: Settings) -> None:
    """`settings` has the superuser's URL. The account's password is left in the home."""
    url = settings.database_url or ""
    with Database(url) as database:
        password = _derived_password(split_password(url)[1] or "")
        database.execute(_sql("account"), {"verifier": roles.verifier(database, ACCOUNT, password)})
        write_private(settings.home / "secrets" / "database", password)
        write_private(settings.home / "pgpass", f"*:*:*:{ACCOUNT}:{password}\n")
        roles.create_reporter(database, split_password(reporter_login(database, settings))[1] or "")
        roles.limit_reporter(database)
        run_past_readers(database, "change of owner", _hand_over, None)
        _hand_over(with_database(url, roles.create_airflow_database(database)))


def _hand_over(url: str) -> None:
    with Database(url) as database:
        database.execute(_sql("hand_over"))


def _derived_password(seed: str) -> str:
    """One way from the superuser's, so that it is the same at every start."""
    return hashlib.scrypt(seed.encode(), salt=ACCOUNT.encode(), n=2**14, r=8, p=1, dklen=16).hex()


def _sql(name: str) -> str:
    return (paths.SQL / "compose" / f"{name}.sql").read_text(encoding="utf-8")


if __name__ == "__main__":
    # The service owns these databases, so nothing that it defines in them may be run by the superuser.
    os.environ["PGOPTIONS"] = "-c search_path=pg_catalog,pg_temp"
    try:
        set_up(load_settings())
    except RankingsError as error:
        sys.exit(f"Error: {error}")
    print(f"Postgres is ready for {ACCOUNT}.")
