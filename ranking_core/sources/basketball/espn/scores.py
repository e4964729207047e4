"""The scoreboard: schedule and scores, a month a page."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import pandas as pd

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import League
from ranking_core.leagues.records import Game, Reject
from ranking_core.sources.basketball.espn.events import Side, game_of, stage_of, without_repeats
from ranking_core.sources.basketball.espn.site import EspnOptions, check_league, site_address, uid_of
from ranking_core.sources.entries import as_json, read_entries
from ranking_core.sources.feed import Feed, Page, ScrapeWindow
from ranking_core.sources.http.json_replies import json_reply

LIMIT = 500
"""Asking for more events than this silently gives fewer."""


def plan(window: ScrapeWindow) -> Iterator[Page]:
    league, calendar = window.league, window.league.calendar
    for month in reversed(pd.period_range(window.first, window.last, freq="M")):
        first = month.start_time.date()
        if calendar.may_play_in(first) and league.season_of(first) >= EspnOptions.of(league).first_season:
            has_games = calendar.must_play_in(first) and first <= window.today
            yield Page(
                f"{site_address(league)}/scoreboard?dates={first:%Y%m}&limit={LIMIT}",
                through=month.end_time.date(),
                context={"games_expected_in": f"{first:%B %Y}"} if has_games else {},
                lists_games_from=first,
            )


def day_page(day: date, league: League) -> Page:
    return Page(f"{site_address(league)}/scoreboard?dates={day:%Y%m%d}&limit={LIMIT}", through=day)


def parse(body: bytes, page: Page, league: League) -> list[Game | Reject]:
    reply = json_reply(body)
    events = reply["events"]
    check_league(map(uid_of, reply.get("leagues", [])), league)
    if len(events) >= LIMIT:
        raise SourceError(f"the reply stops at its limit of {LIMIT} events")
    games, rejects = read_entries(events, lambda event: _game(event, league), _describe)
    if "games_expected_in" in page.context and not games:
        raise SourceError(f"it lists no games in {page.context['games_expected_in']}, a month of the season")
    return [*without_repeats(games), *rejects]


def _game(event: dict[str, Any], league: League) -> Game | None:
    check_league([event.get("uid")], league)
    competition = event["competitions"][0]
    stage = stage_of(int(event["season"]["type"]), competition.get("type", {}).get("abbreviation"))
    if not stage:
        return None
    sides = {
        competitor["homeAway"]: Side(competitor["team"]["id"], competitor.get("score"))
        for competitor in competition["competitors"]
    }
    if sides and sides.keys() != {"home", "away"}:
        raise InputError("the game does not have one home side and one away side")
    status, unset = competition["status"], Side(None, None)
    venue = competition.get("venue") or {}
    return game_of(
        league,
        event_id=event["id"],
        start=event["date"],
        is_time_known=competition.get("timeValid", event.get("timeValid")) is not False,
        stage=stage,
        status_name=status["type"]["name"],
        is_completed=status["type"]["completed"],
        periods=status.get("period"),
        is_neutral=bool(competition.get("neutralSite")),
        home=sides.get("home", unset),
        away=sides.get("away", unset),
        arena=venue.get("fullName"),
        country=(venue.get("address") or {}).get("country"),
    )


def _describe(event: Any) -> str:
    return as_json([event.get(key) for key in ("id", "date", "name")] if isinstance(event, dict) else event)


FEED = Feed("scores", plan, parse)
