"""Who may do what: the read-only role `reporter`, and a database apart for Airflow."""

from contextlib import suppress

from psycopg2 import errors
from psycopg2.extensions import encrypt_password
from psycopg2.sql import SQL, Identifier

from ranking_core.errors import RankingsError
from ranking_core.store.database import Database

REPORTER = "reporter"


class NotAllowedError(RankingsError):
    """The account in RANKINGS_DATABASE_URL lacks a right."""


def create_reporter(database: Database, password: str) -> None:
    """Creates the role if it is missing. One that exists may serve other databases, so it is left alone."""
    if database.value("select to_regrole(%(role)s)", {"role": REPORTER}):
        return
    # Hashed here, so that the password cannot reach the server's log.
    verifier = encrypt_password(password, REPORTER, database.connection, "scram-sha-256")
    try:
        with suppress(errors.DuplicateObject, errors.UniqueViolation):
            database.execute(
                """
                create role reporter login password %(verifier)s;
                alter role reporter set search_path = rankings;
                alter role reporter set default_transaction_read_only = on;
                """,
                {"verifier": verifier},
            )
    except errors.InsufficientPrivilege:
        raise NotAllowedError(
            "The account in RANKINGS_DATABASE_URL may not create the role `reporter`. Give it CREATEROLE, "
            "or have that role created and set RANKINGS_REPORTER_PASSWORD."
        ) from None


def grant_reporter(database: Database) -> None:
    """Lets the role read the schema `rankings`, and takes away the ways in which any role could write."""
    statements = SQL("""
        create schema if not exists rankings;
        revoke create, temporary on database {database} from public;
        revoke create on schema public from public;
        revoke execute on function lo_creat, lo_create, lo_from_bytea from public;
        grant connect on database {database} to reporter;
        grant usage on schema rankings to reporter;
        grant select on all tables in schema rankings to reporter;
        grant execute on all functions in schema rankings to reporter;
    """)
    with database.lock("grant"):
        database.execute(statements.format(database=Identifier(database.connection.info.dbname)))


def create_airflow_database(database: Database) -> str:
    """Gives the name of Airflow's database, beside this one and closed to other roles."""
    name = f"{database.connection.info.dbname}_airflow"
    with database.lock("create database"):
        if not database.value("select true from pg_database where datname = %(name)s", {"name": name}):
            try:
                database.execute(SQL("create database {}").format(Identifier(name)))
            except errors.InsufficientPrivilege:
                raise NotAllowedError(
                    f"The account in RANKINGS_DATABASE_URL may not create the database `{name}` for Airflow. "
                    "Give it CREATEDB, or have that database created with the account as its owner."
                ) from None
        database.execute(SQL("revoke all on database {} from public").format(Identifier(name)))
    return name
