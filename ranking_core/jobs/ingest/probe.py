"""Asks each source for one small page, to see whether it works today."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from ranking_core.errors import SourceError
from ranking_core.jobs.clock import clock_for
from ranking_core.jobs.ingest.fallback import client_for, enabled_sources
from ranking_core.jobs.ingest.pages import read_reply
from ranking_core.jobs.session import open_database
from ranking_core.settings import Settings
from ranking_core.sources.feed import Source
from ranking_core.sources.http.client import Client


class Probe(NamedTuple):
    source: str
    is_working: bool
    found: str


def probe_sources(settings: Settings, as_of: date | None = None) -> list[Probe]:
    clock = clock_for(settings, as_of)
    probes = []
    with open_database(settings) as database:
        for name, source in enabled_sources(settings):
            with client_for(database, settings, name, clock) as client:
                probes.append(_probe(name, source, client, clock.as_of))
    return probes


def _probe(name: str, source: Source, client: Client, day: date) -> Probe:
    topic, page = source.probe(day)
    feed = next(feed for feed in source.feeds if feed.topic == topic)
    try:
        reading = read_reply(feed, page, client.fetch(page.url))
    except SourceError as error:
        return Probe(name, False, f"{error}, at {page.url}")
    kinds = Counter(type(record).__name__ for record in reading.records)
    found = (
        ", ".join(f"{count} {kind} records" for kind, count in kinds.items())
        or "a valid reply with no records"
    )
    return Probe(name, True, f"{topic}: {found}")
