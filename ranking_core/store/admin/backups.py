"""What a restore must know and say, besides pg_restore's own script."""

from psycopg2.sql import SQL, Identifier

from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

# A restore is one transaction. If its script breaks off, END_RESTORE never arrives and nothing changes.
BEGIN_RESTORE = b"begin; drop schema if exists rankings, results, ingest, claims, facts cascade;\n"
END_RESTORE = b"update ingest.instance set prepared_for = null; commit;\n"
# pg_restore 18 writes this line, which servers before 17 refuse.
NEWER_SERVERS_ONLY = b"SET transaction_timeout = 0;\n"

MIGRATIONS_TABLE = "_yoyo_migration"
INSTANCE_TABLE = "instance"


def holds_data(database: Database) -> bool:
    tables = database.rows(sql("other_tables"))
    return any(database.value(SQL("select exists (table {})").format(Identifier(*name))) for name in tables)
