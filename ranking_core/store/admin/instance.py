"""The one row in which a database describes itself."""

from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def prepared_for(database: Database) -> str | None:
    digest: str | None = database.value(sql("prepared_for"))
    return digest


def mark_prepared(database: Database, digest: str, *, is_simulated: bool) -> None:
    """A database that has ever been simulated stays so."""
    database.execute(sql("mark_prepared"), {"digest": digest, "simulated": is_simulated})


def is_simulated(database: Database) -> bool:
    return bool(database.value(sql("is_simulated")))
