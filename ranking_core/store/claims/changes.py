"""Every change to the facts passes through here, so that ratings and checks know what is out of date."""

from psycopg2.sql import SQL, Composable

from ranking_core.store.database import Database, Values
from ranking_core.store.facts.tables import Table
from ranking_core.store.frames import names
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def apply_change(database: Database, table: Table, change: Composable, values: Values = None) -> list[str]:
    """Runs a change to `stored` rows. Gives the first column of the key of each, as text."""
    marking = SQL(sql("apply")).format(
        change=change, affects=SQL(table.affects), leading=names(table.leading)
    )
    changed: list[str] = database.value(marking, values)
    return changed
