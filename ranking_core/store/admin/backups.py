"""What a restore must know and say, besides pg_restore's own script."""

from psycopg2.sql import SQL, Identifier

from ranking_core.store.database import Database

# A restore is one transaction. If its script breaks off, END_RESTORE never arrives and nothing changes.
BEGIN_RESTORE = b"begin; drop schema if exists rankings, results, ingest, facts cascade;\n"
END_RESTORE = b"update ingest.instance set prepared_for = null; commit;\n"
# pg_restore 18 writes this line, which servers before 17 refuse.
NEWER_SERVERS_ONLY = b"SET transaction_timeout = 0;\n"

MIGRATIONS_TABLE = "_yoyo_migration"
INSTANCE_TABLE = "instance"

# A new database has rows in these already.
SEED_TABLES = ["facts.leagues", "facts.nba_teams", "ingest.instance", "ingest.alerts"]


def holds_data(database: Database) -> bool:
    tables = database.rows(
        """
        select schemaname, tablename from pg_tables
        where schemaname not in ('pg_catalog', 'information_schema')
            and tablename not like '%%yoyo%%'
            and schemaname || '.' || tablename != all(%(furniture)s)
        """,
        {"furniture": SEED_TABLES},
    )
    return any(database.value(SQL("select exists (table {})").format(Identifier(*name))) for name in tables)
