"""A day's matches in ESPN's cricket API, for each ground's country and each team's full name."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from ranking_core.errors import SourceError
from ranking_core.leagues import League
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.cricket.cities import host_of_city
from ranking_core.leagues.cricket.internationals import international_leagues
from ranking_core.leagues.records import CricketTeam, Ground, Host, Record
from ranking_core.sources.cricket.cricinfo.results import CricinfoOptions
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Page, ScrapeWindow
from ranking_core.sources.http.json_replies import json_reply

SCOREPANEL = "https://site.web.api.espn.com/apis/site/v2/sports/cricket/scorepanel"
MATCHES_TRIED = 3
"""For one ground or team, before it is left unknown."""
UNSET_TEAM = "984779"

Json = dict[str, Any]


def plan(window: ScrapeWindow) -> Iterator[Page]:
    """As few days as cover every unknown. Where a day did not tell, the next round tries another."""
    days_of, ids_on = defaultdict[str, list[date]](list), defaultdict[date, list[str]](list)
    for match in window.games:
        ids_on[match.game_date].append(match.game_id)
        for unknown in match.unknowns:
            days_of[unknown].append(match.game_date)
    # A match in the far east begins on the day before, in UTC.
    tried = {
        unknown: [*days[:MATCHES_TRIED], days[0] - timedelta(days=1)] for unknown, days in days_of.items()
    }
    pages = [
        _day_page(day, ids_on[day], ids_on[day + timedelta(days=1)]) for day in set().union(*tried.values())
    ]
    unread = {page.through: page for page in window.unread(pages)}
    chosen: set[date] = set()
    for unknown in sorted(days_of, key=lambda unknown: (len(days_of[unknown]), unknown)):
        if chosen.isdisjoint(days_of[unknown]):
            chosen.update([day for day in tried[unknown] if day in unread][:1])
    return (unread[day] for day in sorted(chosen, reverse=True))


def _day_page(day: date, match_ids: list[str], next_days_ids: list[str]) -> Page:
    context = {"match_ids": " ".join(match_ids + next_days_ids)} | (
        {"has_matches": "yes"} if match_ids else {}
    )
    return Page(f"{SCOREPANEL}?dates={day:%Y%m%d}", day, context)


def parse(body: bytes, page: Page, _league: League) -> list[Record]:
    leagues, odd_leagues = read_entries(json_reply(body)["scores"], lambda league: list(league["events"]))
    events = [event for league in leagues for event in league]
    if not events and "has_matches" in page.context:
        raise SourceError(f"it lists no match on {page.through}, when one was played")
    wanted = page.context["match_ids"].split()
    found, odd_events = read_entries(events, lambda event: list(_read_event(event, wanted)))
    return [*(record for records in found for record in records), *odd_leagues, *odd_events]


def _read_event(event: Json, wanted: list[str]) -> Iterator[Record]:
    """Any match places its ground. Clubs and A teams go by their country's name, and are left out."""
    competition = event["competitions"][0]
    if (venue := competition.get("venue")) and venue.get("id"):
        ground = read_venue(venue)
        yield ground
        if ground.host and str(event["id"]) in wanted:
            yield Host(str(event["id"]), ground.host)
    classes = {CricinfoOptions.of(league).class_id for league in international_leagues().values()}
    if int(competition["class"]["internationalClassId"]) in classes:
        for team in (competitor["team"] for competitor in competition["competitors"]):
            if str(team["id"]) != UNSET_TEAM:
                name = nations.likeliest_nation(team["displayName"])
                yield CricketTeam(str(int(team["id"])), name, is_full_name=True)


def read_venue(venue: Json) -> Ground:
    address = venue.get("address") or {}
    name, city, country = (
        (text or "").strip() or None
        for text in (venue.get("fullName"), address.get("city"), address.get("country"))
    )
    # A city tells Scotland and Northern Ireland from the rest of the United Kingdom.
    by_city = host_of_city(city or "", ()) if country == "United Kingdom" else None
    return Ground(str(int(venue["id"])), name, city, by_city or (nations.host(country) if country else None))


def places_a_ground(records: list[Record]) -> bool:
    return any(isinstance(record, Ground) and record.host for record in records)
