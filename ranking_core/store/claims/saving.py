"""Saves the rows of the temporary table `staged` as claims, and publishes what that changes."""

from collections.abc import Sequence
from typing import NamedTuple

from ranking_core.leagues import League
from ranking_core.store.claims.origin import Origin
from ranking_core.store.claims.publishing import publish, publish_staged
from ranking_core.store.claims.statements import each_column, statement
from ranking_core.store.database import Database
from ranking_core.store.facts.tables import OF_A_GAME, Table
from ranking_core.store.frames import names
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


class Saved(NamedTuple):
    changed: int
    """Facts that are new, changed or gone."""
    has_revised: bool = False
    """The claimant has changed a claim of its own."""


def follow_games(database: Database, table: Table, origin: Origin) -> None:
    """Gives staged rows the id of their game, where a claim on it has another date."""
    if database.execute(sql("follow_games"), origin._asdict()):
        database.execute(statement(sql("drop_repeats"), table))
        if "game_date" in table.columns:
            database.execute(sql("follow_dates"))


def drop_unchanged_rosters(database: Database, league: League, origin: Origin) -> None:
    """A source repeats its lists every night. Only a season's first, and those that differ, are kept."""
    for day in database.column(sql("staged_days")):
        span = {"first": league.first_day(league.season_of(day)), "day": day}
        database.execute(
            sql("drop_unchanged_rosters"), span | {"league": league.name, "source": origin.source}
        )


def fold_quotes(database: Database, table: Table, origin: Origin) -> None:
    """A source repeats a price until it moves. That is one quote, which was last seen later."""
    database.execute(sql("fold_quotes"), origin._asdict())
    database.execute(statement(sql("drop_repeats"), table))


def save_claims(database: Database, table: Table, origin: Origin, preference: Sequence[str]) -> Saved:
    values = origin._asdict()
    # Only claims within the span of the staged keys are read, so a load does not slow with history.
    [span] = database.rows(statement(sql("span"), table))
    values |= span._asdict()
    if not database.value(statement(sql("has_claims"), table), values):
        database.execute(statement(sql("insert"), table), values)
        return Saved(publish_staged(database, table))
    touched = []
    if table.group:
        values["partial"] = list(origin.partial_replies) if table in OF_A_GAME else []
        touched = database.column(statement(sql("remove_replaced"), table, group=names(*table.group)), values)
    merged = each_column(table, "excluded.{0}", "coalesce(excluded.{0}, stored.{0})")
    saved = database.rows(statement(sql("upsert"), table, merged=merged), values)
    return Saved(
        publish(database, table, touched + [row[0] for row in saved], preference),
        has_revised=any(row.is_revised for row in saved),
    )
