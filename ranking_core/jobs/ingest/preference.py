"""Follows a change in the order of sources: the facts are chosen again from the stored claims."""

import logging

from ranking_core.jobs.context import Context
from ranking_core.leagues.records import Game
from ranking_core.store.claims.games import contested_games, publish_games
from ranking_core.store.claims.publishing import contested, publish, swap_preference
from ranking_core.store.facts.hosts import infer_hosts
from ranking_core.store.facts.tables import TABLES

log = logging.getLogger(__name__)


def follow_preference(context: Context) -> None:
    database, preference = context.database, context.preference
    with database.transaction():
        if not swap_preference(database, preference):
            return
        database.lock_transaction("load")
        changed = sum(
            publish_games(database, league, contested_games(database, league), preference)
            for league in context.settings.leagues
        )
        for kind, table in TABLES.items():
            if kind is not Game:
                changed += publish(database, table, contested(database, table), preference)
        infer_hosts(database, preference)
    if changed:
        log.info("The order of sources has changed, and with it %d rows.", changed)
