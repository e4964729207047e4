"""Saves claims on games, and publishes a season's games as `leagues.identity` makes them out."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.identity import Claim, Claimant, identify
from ranking_core.leagues.records import Game
from ranking_core.store.claims.origin import Origin
from ranking_core.store.claims.publishing import publish, record_disagreements, replace_with_best
from ranking_core.store.claims.saving import Saved
from ranking_core.store.claims.statements import statement
from ranking_core.store.database import Database
from ranking_core.store.facts.tables import OF_A_GAME, TABLES
from ranking_core.store.frames import copy_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


class Touched(NamedTuple):
    """A claim that has changed, or is gone."""

    claimed_id: str
    game_date: date
    new_from: Claimant | None = None
    """Who has just made it, if it is new. Then nothing rests on it yet."""


class _Tie(NamedTuple):
    """The game that a claim was taken to tell of, and the one that it is now."""

    claimed_id: str
    claimant: Claimant
    old_id: str
    new_id: str
    is_new: bool


def save_games(database: Database, league: League, origin: Origin, preference: Sequence[str]) -> Saved:
    """From the temporary table `staged`."""
    rows = [
        row for name in ("withdraw_moved", "upsert") for row in database.rows(sql(name), origin._asdict())
    ]
    claimant = origin.source, origin.import_id
    touched = [Touched(row.claimed_id, row.game_date, claimant if row.is_new else None) for row in rows]
    return Saved(publish_games(database, league, touched, preference), any(row.is_revised for row in rows))


def publish_games(
    database: Database, league: League, touched: Collection[Touched], preference: Sequence[str]
) -> int:
    """Gives the number of games that are new, changed or gone. What is told of a game follows it."""
    claimed_ids = {claim.claimed_id: claim.new_from for claim in touched}
    seasons = sorted(set(map(league.season_of, {claim.game_date for claim in touched})))
    return sum(_publish_season(database, league, season, claimed_ids, preference) for season in seasons)


def contested_games(database: Database, league: League) -> list[Touched]:
    """The claims on games of which more than one source tells."""
    return [Touched(*row) for row in database.rows(sql("contested"), {"league": league.name})]


def _publish_season(
    database: Database,
    league: League,
    season: int,
    claimed_ids: dict[str, Claimant | None],
    preference: Sequence[str],
) -> int:
    span = {"league": league.name, "first": league.first_day(season), "last": league.last_day(season)}
    rows, width = database.rows(sql("claims"), span | {"preference": list(preference)}), len(Game._fields)
    claims = [
        Claim(
            Game(*row[:width]), (row.source, row.import_id), row.is_standing, row.is_unlisted, row.is_override
        )
        for row in rows
    ]
    games = identify(league, season, claims)
    known_as = {(row.claimed_id, (row.source, row.import_id)): row.known_as for row in rows}
    ties = [
        _Tie(*key, known_as[key], game.published.game_id, is_new=claimed_ids.get(key[0]) == claim.claimant)
        for game in games
        for claim in game.claims
        for key in [(claim.game.game_id, claim.claimant)]
    ]
    moved = _record_ties(database, ties)

    published = [game for game in games if game.is_published]
    database.execute(sql("create_best"))
    if published:
        frame = pd.DataFrame([game.published for game in published], dtype=object)
        sources = [game.best.claimant[0] for game in published]
        copy_frame(database, "best", frame.assign(source=sources), league=league.name)
    database.execute(sql("outdate_odds"), span)
    stored = database.column(sql("stored_ids"), span)
    changed = {*replace_with_best(database, TABLES[Game], {"touched": stored})}
    told_anew = {g.published.game_id for g in games if any(c.game.game_id in claimed_ids for c in g.claims)}
    record_disagreements(database, TABLES[Game], changed | told_anew | claimed_ids.keys())
    for table in OF_A_GAME:
        ids = {"touched": list(changed | moved)}
        publish(
            database, table, {*database.column(statement(sql("told_of"), table), ids), *moved}, preference
        )
    return len(changed)


def _record_ties(database: Database, ties: list[_Tie]) -> set[str]:
    """Gives the ids from and to which something has moved."""
    database.insert(sql("tie"), [(t.claimed_id, *t.claimant, t.new_id) for t in ties if t.new_id != t.old_id])
    moves = list(_moves([tie for tie in ties if not tie.is_new]))
    if moves:
        values = dict(
            zip(("old", "new", "sources", "imports"), map(list, zip(*moves, strict=True)), strict=True)
        )
        for table in OF_A_GAME:
            database.execute(statement(sql("move"), table), values)
    return {game_id for move in moves for game_id in move[:2]}


def _moves(ties: list[_Tie]) -> Iterator[tuple[str, str, str | None, int | None]]:
    """A claimant's box scores and lines go where its game does. Those of others go with the rest."""
    placed = {tie.old_id for tie in ties if tie.old_id == tie.new_id}
    for tie in ties:
        if tie.old_id != tie.new_id:
            yield tie.old_id, tie.new_id, *tie.claimant
            if tie.old_id not in placed:
                placed.add(tie.old_id)
                yield tie.old_id, tie.new_id, None, None
