"""The way into the database for every job: running, migrated and ready."""

import sys
import zlib
from typing import TYPE_CHECKING

from ranking_core.errors import RankingsError
from ranking_core.leagues import LEAGUES, nba
from ranking_core.local import postgres
from ranking_core.local.home import random_password, secret
from ranking_core.settings import Settings
from ranking_core.store.admin import instance, migrations, roles
from ranking_core.store.database import Database, DatabaseUnavailableError
from ranking_core.urls import split_password, with_database, with_login

if TYPE_CHECKING:
    from ranking_core.local.binaries import Clients


def owner_url(settings: Settings) -> str:
    """The user's own database, or else the embedded one, which this starts if it must."""
    return settings.database_url or postgres.ensure_running(settings.home)


def open_database(settings: Settings) -> Database:
    """Use as `with open_database(settings) as database`."""
    database = Database(owner_url(settings))
    try:
        if migrations.pending(database) or instance.prepared_for(database) != _digest(settings):
            prepare(database, settings)
    except BaseException:
        database.connection.close()
        raise
    return database


def prepare(database: Database, settings: Settings) -> None:
    """The digest is stored last, so whatever is cut short here is finished by the next command."""
    from ranking_core.store.admin.leagues import sync_vocabulary

    with database.lock("prepare"):
        migrations.migrate(database)
        sync_vocabulary(database)
        try:
            _keep_reporter(database, settings)
        except roles.NotAllowedError as error:
            print(f"Warning: {error}", file=sys.stderr)  # Loading and rating do not need the role.
        instance.mark_prepared(database, _digest(settings), is_simulated=settings.demo)


def reporter_url(settings: Settings) -> str:
    """A login of the read-only role that is known to work."""
    with open_database(settings) as database:
        url = with_login(database.url, roles.REPORTER, _keep_reporter(database, settings))
    try:
        with Database(url):
            return url
    except DatabaseUnavailableError as error:
        raise RankingsError(
            f"The role `reporter` cannot log in. If it existed already, it has kept its own password: "
            f"set RANKINGS_REPORTER_PASSWORD to that.\n{error}"
        ) from None


def airflow_database_url(settings: Settings) -> str:
    """Airflow's own database, which this creates if it must."""
    with open_database(settings) as database:
        return with_database(database.url, roles.create_airflow_database(database))


def clients_for(url: str) -> "Clients":
    from ranking_core.local.binaries import Clients

    with Database(url) as database:
        return Clients(url, needs_tls=database.connection.info.ssl_in_use)


def _keep_reporter(database: Database, settings: Settings) -> str:
    password = settings.reporter_password or secret(
        settings.home, roles.REPORTER, lambda: _derive_password(database.url)
    )
    roles.create_reporter(database, password)
    roles.grant_reporter(database)
    return password


def _derive_password(url: str) -> str:
    """One way from the owner's password, so that homes and machines which share a server agree on it."""
    from hashlib import scrypt

    seed = split_password(url)[1] or random_password()
    return scrypt(seed.encode(), salt=b"power-rankings reporter", n=2**14, r=8, p=1, dklen=16).hex()


def _digest(settings: Settings) -> str:
    """Changes with anything that `prepare` puts in the database."""
    release = (
        sorted(path.name for path in migrations.FOLDER.glob("*.sql")),
        [(league.name, league.title, league.methods[0]) for league in LEAGUES.values()],
        [team.name for team in nba.TEAMS.values()],
        settings.demo,
    )
    return str(zlib.crc32(repr(release).encode()))
