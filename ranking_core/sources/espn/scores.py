"""The scoreboard: schedule and scores, a month a page."""

import json
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

import pandas as pd

from ranking_core.errors import SourceError
from ranking_core.leagues import nba
from ranking_core.leagues.records import Game, Reject, Stage, Status
from ranking_core.sources.espn.site import SITE, TEAM_BY_ID
from ranking_core.sources.feed import Feed, Need, Page
from ranking_core.sources.neutral_games import is_neutral_by_rule
from ranking_core.sources.replies import json_reply

LIMIT = 500
"""Asking for more events than this silently gives fewer."""
STAGES: dict[int, Stage] = {2: "regular", 3: "playoff", 5: "play_in"}
CALLED_OFF: dict[str, Status] = {"STATUS_POSTPONED": "postponed", "STATUS_CANCELED": "cancelled"}
SUMMER_GAMES = {(2020, 7), (2020, 8), (2020, 9), (2021, 7)}
IDLE_WINTER_MONTHS = {(1998, 11), (1998, 12), (1999, 1), (2011, 11), (2020, 11)}


def plan(need: Need) -> Iterator[Page]:
    for month in reversed(pd.period_range(need.first, need.last, freq="M")):
        key, first = (month.year, month.month), month.start_time.date()
        if month.month not in (7, 8, 9) or key in SUMMER_GAMES:
            has_games = (
                month.month in (11, 12, 1, 2, 3) and key not in IDLE_WINTER_MONTHS and first <= need.today
            )
            yield Page(
                f"{SITE}/scoreboard?dates={first:%Y%m}&limit={LIMIT}",
                through=month.end_time.date(),
                context={"games_expected_in": f"{first:%B %Y}"} if has_games else {},
                lists_games_from=first,
            )


def day_page(day: date) -> Page:
    return Page(f"{SITE}/scoreboard?dates={day:%Y%m%d}&limit={LIMIT}", through=day)


def parse(body: bytes, page: Page) -> list[Game | Reject]:
    events = json_reply(body)["events"]
    if len(events) >= LIMIT:
        raise SourceError(f"the reply stops at its limit of {LIMIT} events")
    records = [record for event in events for record in _read_event(event)]
    if "games_expected_in" in page.context and not any(isinstance(record, Game) for record in records):
        raise SourceError(f"it lists no games in {page.context['games_expected_in']}, a month of the season")
    return records


def _read_event(event: dict[str, Any]) -> Iterator[Game | Reject]:
    competition = event["competitions"][0]
    kind = competition.get("type", {}).get("abbreviation")
    stage = "cup_final" if kind == "CC" else STAGES.get(int(event["season"]["type"]))
    # The All-Star games and the Cup final both come as regular-season games.
    if stage is None or kind == "ALLSTAR":
        return
    status_type = competition["status"]["type"]
    status = CALLED_OFF.get(status_type["name"], "final" if status_type["completed"] else "scheduled")
    sides = {competitor["homeAway"]: competitor for competitor in competition["competitors"]}
    home, away = (
        (TEAM_BY_ID.get(str(sides[side]["team"]["id"])) for side in ("home", "away"))
        if sides
        else (None, None)
    )
    if not home or not away:
        # A game to come may have no teams yet.
        if status == "final":
            yield Reject(
                "a team is not an NBA franchise", json.dumps([event["id"], event["date"], event.get("name")])
            )
        return
    starts_at = datetime.fromisoformat(event["date"])
    day = starts_at.astimezone(nba.NEW_YORK).date()
    yield Game(
        game_id=nba.game_id(day, home, away),
        season=nba.season_of(day),
        game_date=day,
        stage=stage,
        status=status,
        home_team=home,
        away_team=away,
        is_neutral=bool(competition.get("neutralSite")) or is_neutral_by_rule(day, stage),
        home_score=int(sides["home"]["score"]) if status == "final" else None,
        away_score=int(sides["away"]["score"]) if status == "final" else None,
        starts_at=starts_at if competition.get("timeValid", True) else None,
        espn_event_id=str(int(event["id"])),
    )


FEED = Feed("scores", plan, parse)
