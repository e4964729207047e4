"""The way into the database: running, migrated, and in step with the leagues that are on."""

import logging
import zlib

from ranking_core.jobs.operate.logins import keep_reporter, reporter_login
from ranking_core.jobs.operate.registration import is_registered, register_leagues
from ranking_core.local import postgres
from ranking_core.settings import Settings
from ranking_core.store.admin import instance, migrations, roles
from ranking_core.store.database import Database

log = logging.getLogger(__name__)


def owner_url(settings: Settings) -> str:
    """The user's own database, or else the embedded one, which this starts if it must. No task ever does."""
    if settings.task:
        return settings.task.url()
    return settings.database_url or postgres.ensure_running(settings.home)


def open_database(settings: Settings) -> Database:
    """Use as `with open_database(settings) as database`. It writes nothing to one that is ready."""
    leagues = settings.leagues
    database = Database(owner_url(settings))
    try:
        is_current = not migrations.pending(database) and instance.prepared_for(database) == _digest(settings)
        if not (is_current and is_registered(database, leagues)):
            prepare(database, settings)
    except BaseException:
        database.connection.close()
        raise
    return database


def prepare(database: Database, settings: Settings) -> None:
    """The digest is stored last, so whatever is cut short here is finished by the next command."""
    with database.lock("prepare"):
        migrations.migrate(database, reporter_url=lambda: reporter_login(database, settings))
        register_leagues(database, settings.leagues)
        try:
            if refused := keep_reporter(database, settings):
                advice = "this account may not set all of the reporter's limits. Have a superuser run:"
                log.warning("Warning: %s%s", advice, "".join(f"\n  {line};" for line in refused))
        except roles.NotAllowedError as error:
            log.warning("Warning: %s", error)  # Loading and rating do not need the role.
        instance.mark_prepared(database, _digest(settings), is_simulated=settings.demo)


def _digest(settings: Settings) -> str:
    release = sorted(path.name for path in migrations.FOLDER.glob("*.sql")), settings.demo
    return str(zlib.crc32(repr(release).encode()))
