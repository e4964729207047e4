"""From a reply to stored rows: the steps that a scrape and a re-parse share."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import pandas as pd

from ranking_core.errors import InputError, SourceError
from ranking_core.jobs.context import Context
from ranking_core.leagues import League
from ranking_core.leagues.coverage import Coverage
from ranking_core.leagues.records import SETTLES_AFTER, Absence, Future, Game, Match, Record, Reject
from ranking_core.sources import source_named
from ranking_core.sources.entries import SHAPE_ERRORS
from ranking_core.sources.feed import Feed, Page
from ranking_core.store.database import Database
from ranking_core.store.facts import schedule
from ranking_core.store.facts.coverage import matches_from
from ranking_core.store.facts.hosts import infer_hosts
from ranking_core.store.facts.loading import IMPORT, LoadSummary, load


@dataclass
class ParsedPage:
    page: Page
    records: list[Record]
    further_pages: list[Page]
    is_missing: bool = False

    @property
    def can_settle(self) -> bool:
        """A page that leads to others cannot, or a resumed scrape would never reach them."""
        return not self.further_pages and (bool(self.records) or self.page.settles_empty)

    @property
    def games(self) -> list[Game]:
        return [record for record in self.records if isinstance(record, Game)]


def parse_reply(feed: Feed, page: Page, body: bytes, league: League) -> ParsedPage:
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
    )


def check_listing(database: Database, league: League, parsed: ParsedPage, now: datetime) -> None:
    """Refuses a listing that is silent where games are scheduled: a block can look like a day off."""
    first, last = parsed.page.lists_games_from, parsed.page.through
    if first is None:
        return
    expected = Counter(
        game.game_date
        for game in schedule.open_games(database, league)
        if game.stage == "regular" and first <= game.game_date <= last
    )
    listed = {game.game_date for game in parsed.games}
    for day, count in sorted(expected.items()):
        # One game can be moved away, and an old schedule can be long out of date.
        is_missed_day = count > 1 and now.date() - SETTLES_AFTER <= day <= now.date()
        if day not in listed and (is_missed_day or not listed):
            raise SourceError(f"it lists no games on {day}, when {count} are scheduled")


def check_report(database: Database, league: League, parsed: ParsedPage) -> None:
    """Refuses an injury report that falls silent on a day of games: never is a whole league fit at once."""
    day = parsed.page.through
    if not parsed.records and schedule.has_absences(database, league, day - SETTLES_AFTER, day):
        games = sum(game.game_date == day for game in schedule.open_games(database, league))
        if games > 1:
            raise SourceError(f"it lists nobody on {day}, when {games} games are scheduled")


def check_year(database: Database, source: str, parsed: ParsedPage, now: datetime) -> None:
    """Refuses a year's results that have lost most of the matches that they had."""
    league, year = parsed.page.context["league"], int(parsed.page.context["year"])
    listed = sum(isinstance(record, Match | Reject) for record in parsed.records)
    if listed < (stored := matches_from(database, source, league, year, now.date())) / 2:
        raise SourceError(f"it lists {listed} matches of {league} in {year}, and once listed {stored}")


def load_pages(
    context: Context, league: League, source: str, parsed_pages: Iterable[ParsedPage], now: datetime
) -> LoadSummary:
    """Call it inside a transaction. `now` is when the replies were fetched."""
    database, preference = context.database, context.settings.sources
    by_kind: dict[type[Record], list[Record]] = defaultdict(list)
    listings = []
    for parsed in parsed_pages:
        for record in _before_tip_off(database, league, parsed.records, now):
            by_kind[type(record)].append(record)
        if parsed.page.lists_games_from:
            listings.append(parsed)
    frames = {kind: pd.DataFrame(records) for kind, records in by_kind.items()}
    summary = load(database, league, frames, source, preference)
    if any(summary.changed[table] for table in ("matches", "hosts", "grounds")):
        infer_hosts(database, [*preference, IMPORT])
    for parsed in listings:
        _call_off_unlisted(database, league, source, parsed, now)
    return summary


def _call_off_unlisted(
    database: Database, league: League, source: str, parsed: ParsedPage, now: datetime
) -> None:
    """An entry that was set aside may be the game. An archive may lack games, and knows no late news."""
    set_aside = " ".join(record.content for record in parsed.records if isinstance(record, Reject))
    listed, last = {game.game_id for game in parsed.games}, parsed.page.through
    known_through = last
    if source_named(source).is_archive:
        regular = sum(game.stage == "regular" for game in parsed.games)
        if not regular or Coverage(league, now.date(), league.season_of(last), regular).missing_games:
            return
        known_through = max(
            (game.game_date for game in parsed.games if game.status == "final"), default=date.min
        )
    unlisted = [
        game.game_id
        for game in schedule.open_games(database, league)
        if (parsed.page.lists_games_from or last) <= game.game_date <= last
        and game.game_id not in listed
        and (game.source == source or game.game_date <= known_through)
        and not (set_aside and (game.espn_event_id or "") in set_aside)
    ]
    schedule.call_off(database, unlisted)


def _before_tip_off(database: Database, league: League, records: list[Record], now: datetime) -> list[Record]:
    """What is fetched during the day's games knows of them, and must not reach their forecasts.

    So such title odds count from tomorrow, and a team that is playing keeps its earlier injury report.
    """
    kinds = {type(record) for record in records}
    day = now.astimezone(league.zone).date()
    playing = schedule.teams_under_way(database, league, day, now) if kinds & {Absence, Future} else set()
    if not playing:
        return records
    if Future in kinds:
        return [r._replace(date=day + timedelta(days=1)) if isinstance(r, Future) else r for r in records]
    kept = [record for record in records if not (isinstance(record, Absence) and record.team in playing)]
    return kept + [Absence(*row) for row in schedule.listed_absences(database, league, day, playing)]
