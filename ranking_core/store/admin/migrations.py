"""Brings a database to this release's schema, from the files in sql/migrations."""

from collections.abc import Callable

from ranking_core import paths
from ranking_core.errors import RankingsError
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

FOLDER = paths.SQL / "migrations"


def pending(database: Database) -> set[str]:
    """The migrations still to apply. Cheap, because every command asks."""
    known = {path.stem for path in FOLDER.glob("*.sql")}
    if not database.value(sql("has_history")):
        return known
    applied = set(database.column(sql("applied")))
    if newer := applied - known:
        raise RankingsError(
            f"This database was written by a newer release (it has migration {max(newer)}). "
            "Upgrade power-rankings; nothing was changed."
        )
    return known - applied


def migrate(
    database: Database, through: str | None = None, reporter_url: Callable[[], str] | None = None
) -> None:
    """Applies the pending migrations, or those up to the one named, each in its own transaction."""

    def wanted() -> set[str]:
        return {name for name in pending(database) if through is None or name <= through}

    def apply(url: str) -> None:
        import yoyo

        names = wanted()
        with yoyo.get_backend(url) as backend:
            backend.apply_migrations(yoyo.read_migrations(str(FOLDER)).filter(lambda step: step.id in names))

    # An advisory lock rather than yoyo's lock table, which stays locked if its holder is killed.
    with database.lock("migrate"):
        if wanted():
            _refuse_if_anothers(database)
            from ranking_core.store.admin.blockers import run_past_readers

            run_past_readers(database, "migration", apply, reporter_url)


def _refuse_if_anothers(database: Database) -> None:
    """The service takes rights from every other role, and backs up and restores the whole database."""
    if not database.value(sql("has_history")) and (table := database.value(sql("first_other_table"))):
        raise RankingsError(
            f"The database {database.connection.info.dbname} already holds other tables, such as {table}. "
            "Give the service an empty one of its own; nothing was changed."
        )
