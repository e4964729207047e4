"""Who may do what: the read-only role `reporter`, and a database apart for Airflow."""

from contextlib import suppress

from psycopg2 import errors
from psycopg2.extensions import encrypt_password
from psycopg2.sql import SQL, Identifier, Literal

from ranking_core.errors import RankingsError
from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

REPORTER = "reporter"
IDLE_LIMIT = "idle_in_transaction_session_timeout"
LIMITS = {IDLE_LIMIT: "1h", "lock_timeout": "30s", "temp_file_limit": "2GB"}
"""None bounds a query's own time, or a connection that is idle between transactions."""


class NotAllowedError(RankingsError):
    """The service's account lacks a right."""


def verifier(database: Database, role: str, password: str) -> str:
    """What the server is sent in place of a password, which could reach its log."""
    return str(encrypt_password(password, role, database.connection, "scram-sha-256"))


def create_reporter(database: Database, password: str) -> None:
    """Creates the role if it is missing. One that exists may serve other databases, so it is left alone."""
    if database.value(sql("has_reporter")):
        return
    try:
        with suppress(errors.DuplicateObject, errors.UniqueViolation):
            database.execute(sql("create_reporter"), {"verifier": verifier(database, REPORTER, password)})
    except errors.InsufficientPrivilege:
        raise NotAllowedError(
            "The service's account in Postgres may not create the role `reporter`. Give it CREATEROLE, "
            "or have that role created and set RANKINGS_REPORTER_PASSWORD."
        ) from None


def grant_reporter(database: Database) -> None:
    """Lets the role read the schema `rankings`, and takes away the ways in which any role could write."""
    statements = SQL(sql("grant_reporter"))
    with database.lock("grant"):
        database.execute(statements.format(database=Identifier(database.connection.info.dbname)))


def limit_reporter(database: Database) -> list[str]:
    """Sets, for this database only, each limit that it lacks. Gives the statements that were refused."""
    name, refused = Identifier(database.connection.info.dbname), []
    with database.lock("grant"):
        with suppress(errors.UndefinedObject, errors.InsufficientPrivilege):  # Needs Postgres 14.
            database.execute(sql("reserve_advisory_locks"))
        present = database.column(sql("reporter_settings"))
        for setting in (setting for setting in LIMITS if setting not in present):
            parts = {"database": name, "setting": SQL(setting), "limit": Literal(LIMITS[setting])}
            statement = SQL(sql("limit_reporter").strip()).format(**parts)
            try:
                database.execute(statement)
            except errors.InsufficientPrivilege:
                if not (setting == IDLE_LIMIT and _limit_idle_guests(database)):
                    refused.append(statement.as_string(database.connection))
    return refused


def _limit_idle_guests(database: Database) -> bool:
    """An owner who may not alter the role can still set the limit for every role but its own."""
    parts = {"database": Identifier(database.connection.info.dbname), "limit": Literal(LIMITS[IDLE_LIMIT])}
    with suppress(errors.InsufficientPrivilege):
        database.execute(SQL(sql("limit_idle_guests")).format(**parts))
        return True
    return False


def create_airflow_database(database: Database) -> str:
    """Gives the name of Airflow's database, beside this one and closed to other roles."""
    name = f"{database.connection.info.dbname}_airflow"
    with database.lock("create database"):
        if not database.value(sql("has_database"), {"name": name}):
            try:
                database.execute(SQL("create database {}").format(Identifier(name)))
            except errors.InsufficientPrivilege:
                raise NotAllowedError(
                    f"The account in RANKINGS_DATABASE_URL may not create the database `{name}` for Airflow. "
                    "Give it CREATEDB, or have that database created with the account as its owner."
                ) from None
        database.execute(SQL("revoke all on database {} from public").format(Identifier(name)))
    return name
