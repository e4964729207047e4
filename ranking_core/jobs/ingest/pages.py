"""From a reply to stored rows: the steps that a scrape and a re-parse share."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

import pandas as pd

from ranking_core.errors import InputError, SourceError
from ranking_core.jobs.clock import latest_date
from ranking_core.jobs.context import Context
from ranking_core.jobs.ingest.listings import withdraw_unlisted
from ranking_core.leagues import League
from ranking_core.leagues.records import (
    UNKNOWN_BOOKMAKER,
    Absence,
    Future,
    Line,
    Quote,
    Record,
    Reject,
    RosterSpot,
)
from ranking_core.sources.entries import SHAPE_ERRORS
from ranking_core.sources.feed import Feed, Page, ParsedPage
from ranking_core.store.claims.origin import Origin
from ranking_core.store.database import Database
from ranking_core.store.facts import schedule
from ranking_core.store.facts.hosts import infer_hosts
from ranking_core.store.facts.loading import LoadSummary, load


def parse_reply(
    feed: Feed, page: Page, body: bytes, league: League, reply_id: int | None = None
) -> ParsedPage:
    try:
        found = list(feed.parse(body, page, league))
    except InputError as error:
        raise SourceError(str(error)) from None
    except SHAPE_ERRORS as error:
        raise SourceError(f"the reply has a shape that we do not know ({error!r:.200})") from error
    return ParsedPage(
        page,
        records=[item for item in found if not isinstance(item, Page)],
        further_pages=[item for item in found if isinstance(item, Page)],
        reply_id=reply_id,
    )


def load_pages(
    context: Context, league: League, source: str, parsed_pages: Sequence[ParsedPage], now: datetime
) -> LoadSummary:
    """Call it inside a transaction. `now` is when the replies were fetched."""
    database = context.database
    records: dict[type[Record], list[Record]] = defaultdict(list)
    reply_ids: dict[type[Record], list[int | None]] = defaultdict(list)
    for parsed in parsed_pages:
        for record in _before_tip_off(database, league, source, _with_timed_quotes(parsed.records, now), now):
            records[type(record)].append(record)
            reply_ids[type(record)].append(parsed.reply_id)
    frames = {
        kind: pd.DataFrame(records[kind]).assign(reply_id=pd.array(reply_ids[kind], "Int64"))
        for kind in records
    }
    partial = tuple(filter(None, reply_ids.get(Reject, ())))
    origin = Origin(
        source, now.date(), context.clock.pinned_day or latest_date(league), partial_replies=partial
    )
    summary = load(database, league, frames, origin, context.preference)
    for parsed in parsed_pages:
        if parsed.page.lists_games_from:
            summary.add(withdraw_unlisted(context, league, source, parsed, now.date()))
    if any(summary.changed[table] for table in ("matches", "hosts", "grounds")):
        infer_hosts(database, context.preference)
    return summary


def _with_timed_quotes(records: list[Record], now: datetime) -> list[Record]:
    """A current price is of the time of its fetch, unless it says otherwise. A bare line is a quote too."""
    quoted = {record.game_id for record in records if isinstance(record, Quote)}
    bare = [
        Quote(*line[:4], UNKNOWN_BOOKMAKER, "current", now, *line[5:])
        for line in records
        if isinstance(line, Line) and not line.is_closing and line.game_id not in quoted
    ]
    return [
        r._replace(quoted_at=r.quoted_at or now) if isinstance(r, Quote) and r.kind == "current" else r
        for r in (*records, *bare)
    ]


def _before_tip_off(
    database: Database, league: League, source: str, records: list[Record], now: datetime
) -> list[Record]:
    """What is fetched during the day's games knows of them, and must not reach their forecasts.

    So such title odds count from tomorrow, and a team that is playing keeps its earlier report and roster.
    """
    kinds = {type(record) for record in records}
    day = now.astimezone(league.zone).date()
    is_undated = kinds & {Absence, Future, RosterSpot}
    playing = schedule.teams_under_way(database, league, day, now) if is_undated else set()
    if not playing:
        return records
    if Future in kinds:
        return [r._replace(date=day + timedelta(days=1)) if isinstance(r, Future) else r for r in records]
    kept = [r for r in records if not (isinstance(r, Absence | RosterSpot) and r.team in playing)]
    if RosterSpot in kinds:
        return kept
    return kept + [Absence(*row) for row in schedule.listed_absences(database, league, source, day, playing)]
