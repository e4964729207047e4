"""The other ways into the server: the read-only role, Airflow's database, and Postgres's own clients."""

from typing import TYPE_CHECKING

from ranking_core.errors import RankingsError
from ranking_core.local.home import random_password, secret
from ranking_core.settings import CONNECTION, OWN_AIRFLOW, Settings
from ranking_core.store.admin import roles
from ranking_core.store.database import Database, DatabaseUnavailableError
from ranking_core.urls import split_password, with_database, with_login

if TYPE_CHECKING:
    from ranking_core.local.binaries import Clients


def reporter_url(database: Database, settings: Settings) -> str:
    """A login of the read-only role that is known to work."""
    keep_reporter(database, settings)
    url = reporter_login(database, settings)
    try:
        with Database(url):
            return url
    except DatabaseUnavailableError as error:
        raise RankingsError(
            f"The role `reporter` cannot log in. If it existed already, it has kept its own password: "
            f"set RANKINGS_REPORTER_PASSWORD to that.\n{error}"
        ) from None


def reporter_login(database: Database, settings: Settings) -> str:
    """Its URL, untried."""
    return with_login(database.url, roles.REPORTER, _reporter_password(database, settings))


def keep_reporter(database: Database, settings: Settings) -> list[str]:
    """Creates the role, its grants and its limits where missing. Gives what only an administrator can run."""
    roles.create_reporter(database, _reporter_password(database, settings))
    roles.grant_reporter(database)
    return roles.limit_reporter(database)


def airflow_environment(database: Database, settings: Settings) -> dict[str, str]:
    """For any command of the service's own Airflow, whose database this creates if it must."""
    from ranking_core.local import airflow

    its_url = with_database(database.url, roles.create_airflow_database(database))
    ours = with_database(database.url, database.connection.info.dbname)
    return airflow.environment(settings, its_url) | {
        f"AIRFLOW_CONN_{CONNECTION.upper()}": ours,
        OWN_AIRFLOW: "1",
    }


def clients_for(database: Database, url: str | None = None) -> Clients:
    """For this database, as its owner or with the login of `url`."""
    from ranking_core.local.binaries import Clients

    return Clients(url or database.url, needs_tls=database.connection.info.ssl_in_use)


def _reporter_password(database: Database, settings: Settings) -> str:
    if settings.reporter_password or not settings.has_home:
        return settings.reporter_password or _derive_password(database.url)
    return secret(settings.home, roles.REPORTER, lambda: _derive_password(database.url))


def _derive_password(url: str) -> str:
    """One way from the owner's password, so that homes and machines which share a server agree on it."""
    from hashlib import scrypt

    seed = split_password(url)[1] or random_password()
    return scrypt(seed.encode(), salt=b"power-rankings reporter", n=2**14, r=8, p=1, dklen=16).hex()
