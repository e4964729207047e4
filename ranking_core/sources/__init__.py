"""Bytes in, records out: a module per source, and in `files` a module per file format."""

from importlib import import_module

from ranking_core.errors import InputError
from ranking_core.sources.feed import Source

# Each is a module of this package, in the folder named beside it.
SOURCES = {
    "espn": "basketball",
    "odds_api": "odds",
    "sportsdataverse": "basketball",
    "basketball_reference": "basketball",
    "cricinfo": "cricket",
    "cricsheet": "cricket",
}


def source_named(name: str) -> Source:
    if name not in SOURCES:
        raise InputError(f"RANKINGS_SOURCES names {name!r}. Choose from: {', '.join(SOURCES)}, import.")
    source: Source = import_module(f"{__name__}.{SOURCES[name]}.{name}").SOURCE
    return source
