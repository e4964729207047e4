"""Makes the facts equal to the best standing claims. The result does not depend on the order of loading.

A settled row beats one that is not, then an override wins, then the preferred source, and then the newer
file. Games have more rules, in `games`.
"""

from collections.abc import Collection, Sequence

from psycopg2.sql import SQL, Composable, Literal

from ranking_core.leagues.records import FEWEST_ON_A_ROSTER, Host, Match, RosterSpot
from ranking_core.store.claims.changes import apply_change
from ranking_core.store.claims.origin import IMPORT
from ranking_core.store.claims.statements import each_column, statement
from ranking_core.store.database import Database, Values
from ranking_core.store.facts.tables import TABLES, Table
from ranking_core.store.frames import names
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def publish(database: Database, table: Table, touched: Collection[str], preference: Sequence[str]) -> int:
    """For the rows whose key begins with one of `touched`. Gives the number that are new, changed or gone."""
    if not touched:
        return 0
    values = {"touched": list(set(touched)), "preference": list(preference)}
    if table is TABLES[RosterSpot]:
        database.execute(sql("choose_best_rosters"), values | {"fewest": FEWEST_ON_A_ROSTER})
    else:
        database.execute(_choice_of_best(table), values)
    changed = replace_with_best(database, table, values)
    record_disagreements(database, table, touched)
    if table is TABLES[Match]:
        publish(database, TABLES[Host], changed, preference)
    return len(changed)


def _choice_of_best(table: Table) -> Composable:
    group = names(*table.group or (*table.key, "source"))
    if table.files_add_to_group:
        group = SQL("{}, source = {}").format(group, Literal(IMPORT))
    filled = "first_value({0}) over (one_row order by {0} is null, standing)"
    plain = "{0}"
    if table.fills_overrides_by:
        alike = f"partition by {', '.join(table.fills_overrides_by)}"
        plain = f"case when is_override then {filled.replace('one_row', alike)} else {{0}} end"
    chosen = each_column(table, f"{plain} as {{0}}", f"{filled} as {{0}}")
    return statement(sql("choose_best"), table, group=group, chosen=chosen)


def publish_staged(database: Database, table: Table) -> int:
    """The short way, for rows of which nothing else tells."""
    return len(apply_change(database, table, statement(sql("insert_staged"), table)))


def replace_with_best(database: Database, table: Table, values: Values) -> list[str]:
    """The `touched` facts become the rows of the temporary table `best`, which is then dropped."""
    changes = [statement(sql(name), table) for name in ("remove", "upsert")]
    changed = [key for change in changes for key in apply_change(database, table, change, values)]
    database.execute("drop table best")
    return changed


def record_disagreements(database: Database, table: Table, touched: Collection[str]) -> None:
    if table.compared and touched:
        row_key = names(*(name for name in table.key if name != "league"), of="stored")
        theirs, ours = (table.is_settled.format(row=row) for row in ("new", "stored"))
        is_rival = SQL(f"({theirs}) = ({ours}) and {table.is_standing}")
        database.execute(
            statement(sql("record_disagreements"), table, row_key=row_key, is_rival=is_rival),
            {"relation": table.name, "compared": list(table.compared), "touched": list(set(touched))},
        )


def contested(database: Database, table: Table) -> list[str]:
    """The first key column of the rows of which more than one source tells."""
    return database.column(statement(sql("contested"), table))


def swap_preference(database: Database, preference: Sequence[str]) -> bool:
    """Records the order of sources, and says whether the facts were chosen by another."""
    return bool(database.value(sql("swap_preference"), {"preference": list(preference)}))
