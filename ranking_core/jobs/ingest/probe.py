"""Asks each source for one small page of each pipeline, to see whether it works today."""

from collections import Counter
from typing import NamedTuple

from ranking_core.errors import SourceError
from ranking_core.jobs.context import Context
from ranking_core.jobs.graph import pipelines_of
from ranking_core.jobs.ingest.fallback import client_for, enabled_sources
from ranking_core.jobs.ingest.pages import parse_reply
from ranking_core.leagues import League
from ranking_core.sources.feed import Source


class Probe(NamedTuple):
    source: str
    pipeline: str
    is_working: bool
    found: str


def probe_sources(context: Context) -> list[Probe]:
    return [
        _probe(context, name, source, pipeline.leagues[0])
        for pipeline in pipelines_of(context.settings.leagues)
        for name, source in enabled_sources(context.settings)
        if name in pipeline.leagues[0].sources
    ]


def _probe(context: Context, name: str, source: Source, league: League) -> Probe:
    topic, page = source.probe(context.clock.as_of, league)
    feed = next(feed for feed in source.feeds if feed.topic == topic)
    try:
        with client_for(context, name) as client:
            parsed = parse_reply(feed, page, client.fetch(page.url), league)
    except SourceError as error:
        return Probe(name, league.pipeline, False, f"{error}, at {page.url}")
    kinds = Counter(type(record).__name__ for record in parsed.records)
    found = ", ".join(f"{count} {kind} records" for kind, count in kinds.items())
    return Probe(name, league.pipeline, True, f"{topic}: {found or 'a valid reply with no records'}")
