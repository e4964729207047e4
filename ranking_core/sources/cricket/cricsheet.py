"""Cricsheet's archives (ODC-By): a JSON file per match, named by Cricinfo's match id.

It runs days behind and withholds some matches, so it adds matches and never shows that one is missing.
"""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Annotated, Literal

import msgspec

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.cricket.cities import host_of_city
from ranking_core.leagues.records import Match, Reject
from ranking_core.sources.cricket.outcomes import Margin, read_result
from ranking_core.sources.entries import refuse_if_too_odd
from ranking_core.sources.feed import SETTLES_AFTER, Feed, Page, ScrapeWindow, Source
from ranking_core.sources.unpack import MIB, json_members

DOWNLOADS = "https://cricsheet.org/downloads"
ARCHIVES = {"test": "tests_json.zip", "odi": "odis_json.zip", "t20i": "t20s_json.zip"}
RECENT = timedelta(days=7)
# Its other types (IT20, ODM, MDM) are not official internationals.
FORMATS = {"Test": "test", "ODI": "odi", "T20": "t20i"}
GENDERS = {"male": "men", "female": "women"}

Count = Annotated[int, msgspec.Meta(ge=0, le=9999)]
Text = Annotated[str, msgspec.Meta(max_length=200, pattern=r"^[^\x00]*$")]


class By(msgspec.Struct):
    innings: Count | None = None
    runs: Count | None = None
    wickets: Count | None = None


class Outcome(msgspec.Struct):
    """A tie that a super over settled has a `result` and no `winner`, and counts as a tie."""

    winner: Text | None = None
    result: Literal["draw", "tie", "no result"] | None = None
    by: By | None = None


class Event(msgspec.Struct):
    name: str | None = None


class Info(msgspec.Struct):
    team_type: Literal["international", "club"]
    match_type: str
    gender: Literal["male", "female"]
    dates: Annotated[list[date], msgspec.Meta(min_length=1)]
    teams: tuple[Text, Text]
    outcome: Outcome
    city: Text | None = None
    venue: Text | None = None
    event: Event | None = None


class Scorecard(msgspec.Struct):
    """The decoder skips the ball-by-ball record, which is nearly all of a file."""

    info: Info


def read_match(name: str, content: bytes) -> Match | None:
    """The match in the file of this name, if it is an official international."""
    try:
        info = msgspec.json.decode(content.decode("utf-8-sig"), type=Scorecard, strict=False).info
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"it is not a match in Cricsheet's JSON ({error})") from None
    if info.team_type != "international" or info.match_type not in FORMATS:
        return None
    if not (match_id := re.match(r"[1-9]\d{4,8}(?!\d)", name)):
        raise InputError("its name must begin with Cricinfo's match id, as in 1485504.json")
    first, second = map(nations.nation, info.teams)
    winner = info.outcome.winner or info.outcome.result or ""
    return Match(
        match_id[0],
        f"{FORMATS[info.match_type]}-{GENDERS[info.gender]}",
        min(info.dates),
        max(info.dates),
        first,
        second,
        *read_result(winner, _margin(info.outcome.by or By()), first, second),
        ground=info.city or info.venue,
        host=_host(info, (first, second)),
        venue=info.venue,
    )


def _margin(by: By) -> Margin | None:
    if by.runs is not None:
        return Margin("innings" if by.innings else "runs", runs=by.runs)
    return None if by.wickets is None else Margin("wickets", wickets=by.wickets)


def _host(info: Info, teams: tuple[str, str]) -> str | None:
    """The city comes first, because a tour of one country can stray into another."""
    places = [info.city or "", *reversed((info.venue or "").split(", "))]
    tour = (
        re.search(r" tour of (?:the )?(.+)", " ".join((info.event.name or "").split()))
        if info.event
        else None
    )
    toured = tour[1] if tour and tour[1] in nations.NATIONS else None
    country = next(filter(None, (host_of_city(place, teams) for place in places)), toured)
    return nations.host(country) if country else None


def read_matches(files: Iterator[tuple[str, bytes]]) -> list[Match | Reject]:
    """One bad file is set aside. If none can be read, they are something else than we expect."""
    records: list[Match | Reject | None] = []
    for name, content in files:
        try:
            records.append(read_match(name, content))
        except InputError as error:
            records.append(Reject(f"{name}: {error}", name))
    rejects = [record for record in records if isinstance(record, Reject)]
    if rejects and len(rejects) == len(records):
        raise InputError(f"no match can be read; {rejects[0].reason}")
    return [record for record in records if record]


def recent_page(today: date) -> Page:
    return Page(f"{DOWNLOADS}/recently_added_{RECENT.days}_json.zip", today)


def plan_matches(window: ScrapeWindow) -> list[Page]:
    """A full archive is loaded whole, whatever the span. Only a week without news calls for it again."""
    has_gap = not window.last_read or window.last_read <= window.today - RECENT
    formats = {league.format for league in window.leagues if has_gap}
    # A run for some leagues leaves `last_read` alone. With this date, an archive stays settled for a week.
    through = window.today - RECENT - SETTLES_AFTER
    archives = [Page(f"{DOWNLOADS}/{name}", through) for form, name in ARCHIVES.items() if form in formats]
    return [*archives, recent_page(window.today)]


def parse_matches(body: bytes, page: Page) -> list[Match | Reject]:
    try:
        records = read_matches(json_members(body))
    except InputError as error:
        raise SourceError(str(error)) from None
    refuse_if_too_odd([record for record in records if isinstance(record, Reject)], len(records))
    if not records and page.url.endswith(tuple(ARCHIVES.values())):
        raise SourceError("the archive holds no international match")
    return records


SOURCE = Source(
    feeds=(Feed("matches", plan_matches, parse_matches),),
    probe=lambda today: ("matches", recent_page(today)),
    max_reply_bytes=128 * MIB,
    drawback="it runs days behind, and withholds Afghanistan's men",
)
