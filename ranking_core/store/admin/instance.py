"""The one row in which a database describes itself."""

from ranking_core.store.database import Database


def prepared_for(database: Database) -> str | None:
    digest: str | None = database.value("select prepared_for from ingest.instance")
    return digest


def mark_prepared(database: Database, digest: str, *, is_simulated: bool) -> None:
    """A database that has ever been simulated stays so."""
    database.execute(
        "update ingest.instance set prepared_for = %(digest)s, is_simulated = is_simulated or %(simulated)s",
        {"digest": digest, "simulated": is_simulated},
    )


def is_simulated(database: Database) -> bool:
    return bool(database.value("select is_simulated from ingest.instance"))
