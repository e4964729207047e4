"""Finds an international match's host from its ground, which saves asking a source for each match."""

from collections.abc import Sequence

from psycopg2.sql import SQL

from ranking_core.leagues.cricket.cities import HOSTS_BY_CITY
from ranking_core.leagues.records import Host
from ranking_core.store.claims.changes import apply_change
from ranking_core.store.database import Database
from ranking_core.store.facts.tables import TABLES
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def infer_hosts(database: Database, preference: Sequence[str]) -> None:
    """Call it inside a transaction. It reads every match, and rests on stated hosts and grounds alone."""
    database.lock_transaction("load")
    apply_change(database, TABLES[Host], SQL(sql("correct")), {"preference": list(preference)})
    cities, hosts = zip(*((city, host) for city, some in HOSTS_BY_CITY.items() for host in some), strict=True)
    database.execute(sql("create_inferred"), {"cities": list(cities), "hosts": list(hosts)})
    for change in ("withdraw", "add"):
        apply_change(database, TABLES[Host], SQL(sql(change)))
    database.execute("drop table inferred")
