"""Keeps the database in step with the declarations and the shipped fits: once, when either has changed."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ranking_core import paths
from ranking_core.errors import InputError
from ranking_core.leagues import League, shipped
from ranking_core.leagues.declaration import checked
from ranking_core.store.admin import leagues as store
from ranking_core.store.database import Database


def is_registered(database: Database, leagues: Sequence[League]) -> bool:
    return next(_out_of_step(database, leagues), None) is None


def register_leagues(database: Database, leagues: Sequence[League]) -> None:
    """Those that are on, and the other shipped ones, whose matches a source can bring along."""
    for league, stored in list(_out_of_step(database, leagues)):
        digest, is_on = _declaration_digest(league), league in leagues
        has_changed = stored is not None and stored.declaration_digest not in (None, digest)
        if is_on:
            _check_against_code(league)
        if has_changed and league.sport != stored.sport and store.has_games(database, league):
            problem = (
                f"sport: its stored games are {stored.sport}. Change it back, or give the league a new name"
            )
            raise InputError(f"The league {league.name} cannot be used: {problem}.")
        with database.transaction():
            store.register_league(database, league, digest, is_listed=is_on)
            if has_changed:
                store.start_afresh(database, league)
        if is_on:
            _copy_fits(database, league)


def _out_of_step(database: Database, leagues: Sequence[League]) -> Iterator[tuple[League, Any]]:
    registered = store.registered_leagues(database)
    for league in dict.fromkeys((*leagues, *shipped().values())):
        stored = registered.get(league.name)
        is_declared = stored is not None and stored.declaration_digest == _declaration_digest(league)
        if not is_declared or (league in leagues and stored and stored.fits_digest != _fits_digest(league)):
            yield league, stored


def _declaration_digest(league: League) -> str:
    return str(zlib.crc32(msgspec.json.encode((league, league.methods))))


def _fit_files(league: League) -> list[Path]:
    return sorted((paths.FITS / league.name).glob("*.csv"))


def _fits_digest(league: League) -> str:
    return str(zlib.crc32(b"".join(path.name.encode() + path.read_bytes() for path in _fit_files(league))))


def _copy_fits(database: Database, league: League) -> None:
    import pandas as pd

    from ranking_core.store.results.parameters import sync_shipped_fits

    fits = [pd.read_csv(path).assign(method=path.stem) for path in _fit_files(league)]
    sync_shipped_fits(database, league, pd.concat(fits) if fits else pd.DataFrame(columns=["method"]))
    store.record_fits(database, league, _fits_digest(league))


def _check_against_code(league: League) -> None:
    """What a declaration says to sources and methods, only they can judge."""
    from ranking_core.sources import SOURCES, source_named

    try:
        for name, options in league.sources.items():
            if name not in SOURCES:
                raise InputError(f"sources.{name}: there is no such source; choose from {', '.join(SOURCES)}")
            source = source_named(name)
            for topic in checked(options, source.options, f"sources.{name}").topics:
                if topic not in (feed.topic for feed in source.feeds):
                    raise InputError(f"sources.{name}.topics: it has no {topic}")
        if league.constants:
            from ranking_core.methods import method_of

            for name in league.constants:
                method_of(league, name)
    except InputError as error:
        raise InputError(f"The league {league.name} cannot be used: {error}.") from None
