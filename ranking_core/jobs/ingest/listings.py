"""A listing tells of every game of some days, so its silence speaks too. This judges when to believe it."""

from collections import Counter
from datetime import date, timedelta
from typing import Any

from ranking_core.errors import SourceError
from ranking_core.jobs.context import Context
from ranking_core.leagues import League
from ranking_core.leagues.coverage import Coverage
from ranking_core.leagues.records import SETTLES_AFTER, Match, Reject
from ranking_core.sources import source_named
from ranking_core.sources.feed import ParsedPage
from ranking_core.store.claims import listings as store
from ranking_core.store.database import Database
from ranking_core.store.facts import schedule
from ranking_core.store.facts.loading import LoadSummary
from ranking_core.store.ingest import watermarks

FEW = 3
"""So many results can be withdrawn at once. More are likelier to be a fault of the page."""
PATIENCE = timedelta(days=7)
"""A page that lacks more, but not most, is believed once it has done so for this long."""


def check_listing(
    database: Database,
    league: League,
    feed: watermarks.FeedKey,
    parsed: ParsedPage,
    today: date,
    is_forced: bool,
) -> None:
    """Refuses one that is silent about too much: a block can look like a day off, or like a short month."""
    if parsed.page.lists_games_from is None:
        return
    if feed.topic == "scores" and not source_named(feed.source).is_archive:
        _check_games_to_come(database, league, parsed, today)
    had, lost = _results(database, league, feed.source, parsed, today)
    if len(lost) <= FEW and (not lost or len(lost) <= len(had) / 2):
        return
    short_since = watermarks.mark_short(database, feed.topic, parsed.page.url, today)
    can_be_true = len(lost) <= max(FEW, len(had) / 2)
    if not (can_be_true and (is_forced or today - short_since >= PATIENCE)):
        advice = "; if that is right, run `rankings scrape --refetch`" if can_be_true else ""
        raise SourceError(f"it lacks {len(lost)} of the {len(had)} results that it once listed{advice}")


def check_report(database: Database, league: League, parsed: ParsedPage) -> None:
    """Refuses an injury report that falls silent on a day of games: never is a whole league fit at once."""
    day = parsed.page.through
    if not parsed.records and schedule.has_absences(database, league, day - SETTLES_AFTER, day):
        games = sum(game.game_date == day for game in schedule.open_games(database, league))
        if games > 1:
            raise SourceError(f"it lists nobody on {day}, when {games} games are scheduled")


def withdraw_unlisted(
    context: Context, league: League, source: str, parsed: ParsedPage, today: date
) -> LoadSummary:
    """Call it once the page's own rows are loaded."""
    database, summary = context.database, LoadSummary()
    _, lost = _results(database, league, source, parsed, today)
    summary.has_revised = bool(lost)
    if lost:
        ids = ", ".join(claim.game_id for claim in lost[:FEW])
        summary.notices.append(f"{source} has withdrawn {len(lost)} of its results, such as {ids}")
    if league.sport == "cricket":
        ids_lost = [claim.game_id for claim in lost]
        summary.changed["matches"] = store.withdraw_matches(database, source, ids_lost, context.preference)
    elif gone := _gone_games(database, league, source, parsed, today):
        summary.changed["games"] = store.withdraw_games(database, league, gone, context.preference)
    return summary


def _check_games_to_come(database: Database, league: League, parsed: ParsedPage, today: date) -> None:
    first, last = parsed.page.lists_games_from or date.max, parsed.page.through
    sure = schedule.games_sure_to_be_played(database, league)
    due = [game for game in sure if first <= game.game_date <= last]
    if [game.stage for game in due] == ["regular"]:
        return
    regular = Counter(game.game_date for game in due if game.stage == "regular")
    listed = {game.game_date for game in parsed.games}
    for day, count in sorted(Counter(game.game_date for game in due).items()):
        # One game can be moved away, and an old schedule can be long out of date.
        is_missed_day = regular[day] > 1 and today - SETTLES_AFTER <= day <= today
        if day not in listed and (is_missed_day or not listed):
            raise SourceError(f"it lists no games on {day}, when {count} are scheduled")


def _results(
    database: Database, league: League, source: str, parsed: ParsedPage, today: date
) -> tuple[list[Any], list[Any]]:
    """Those that the source has given for the page's days, and those of them that the page lacks.

    An entry that was set aside may be any that it resembles. A result under another date is not lost.
    """
    page, set_aside = parsed.page, _set_aside(parsed)
    if league.sport == "cricket":
        had = store.standing_matches(
            database, page.context["league"], source, int(page.context["year"]), today
        )
        ids = {record.game_id for record in parsed.records if isinstance(record, Match)}
        return had, [
            m for m in had if m.game_id not in ids and not (set_aside and (m.ground or "") in set_aside)
        ]
    had = [
        claim
        for claim in store.standing_games(
            database, league, source, page.lists_games_from or date.max, page.through
        )
        if claim.status == "final" and claim.game_date < today
    ]
    results = {(game.home_team, game.home_score, game.away_score) for game in parsed.games}
    unlisted = _unlisted(had, parsed)
    events = {game.espn_event_id for game in parsed.games} - {None}
    return had, [
        claim
        for claim in unlisted
        if claim.espn_event_id not in events
        and (claim.home_team, claim.home_score, claim.away_score) not in results
    ]


def _gone_games(
    database: Database, league: League, source: str, parsed: ParsedPage, today: date
) -> list[Any]:
    """An archive may lack games, and knows no late news. A replay of an old day knows of no later result."""
    first, known_through = parsed.page.lists_games_from or date.max, parsed.page.through
    claims = store.standing_games(database, league, source, first, parsed.page.through)
    if source_named(source).is_archive:
        regular = sum(game.stage == "regular" for game in parsed.games)
        if not regular or Coverage(league, today, league.season_of(first), regular).missing_games:
            return []
        known_through = max(
            (game.game_date for game in parsed.games if game.status == "final"), default=date.min
        )
    events = {game.espn_event_id: game for game in parsed.games if game.espn_event_id}

    def is_denied(claim: Any) -> bool:
        if claim.status != "final":
            return bool(claim.source == source or claim.game_date <= known_through)
        is_behind = claim.espn_event_id in events and events[claim.espn_event_id].status == "scheduled"
        return bool(claim.is_premature or (claim.game_date < today and not is_behind))

    return list(filter(is_denied, _unlisted(claims, parsed)))


def _unlisted(claims: list[Any], parsed: ParsedPage) -> list[Any]:
    ids, set_aside = {game.game_id for game in parsed.games}, _set_aside(parsed)
    return [
        claim
        for claim in claims
        if claim.claimed_id not in ids and not (set_aside and (claim.espn_event_id or "") in set_aside)
    ]


def _set_aside(parsed: ParsedPage) -> str:
    return " ".join(record.content for record in parsed.records if isinstance(record, Reject))
