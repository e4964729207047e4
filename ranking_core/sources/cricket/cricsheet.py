"""Cricsheet's archives (ODC-By): a JSON file per match, named by Cricinfo's match id.

It runs days behind and withholds some matches, so it adds matches and never shows that one is missing.
"""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Annotated, Literal

import msgspec

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import League
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.cricket.cities import host_of_city
from ranking_core.leagues.cricket.internationals import international_leagues
from ranking_core.leagues.records import SETTLES_AFTER, Match, Reject
from ranking_core.sources.cricket.outcomes import Margin, read_result
from ranking_core.sources.entries import refuse_if_too_odd
from ranking_core.sources.feed import Feed, Options, Page, ScrapeWindow, Source
from ranking_core.sources.unpack import MIB, json_members

DOWNLOADS = "https://cricsheet.org/downloads"
RECENT = timedelta(days=7)
RECENT_ARCHIVE = f"{DOWNLOADS}/recently_added_{RECENT.days}_json.zip"
# Between nations, its other types (IT20, ODM, MDM) are not official.
FORMATS = {
    ("international", "Test"): "test",
    ("international", "ODI"): "odi",
    ("international", "T20"): "t20i",
    ("club", "MDM"): "test",
    ("club", "ODM"): "odi",
    ("club", "T20"): "t20i",
}
GENDERS = {"male": "men", "female": "women"}
PLAYOFF = re.compile(r"final|qualifier|eliminat|play-?off|challenger|knockout", re.IGNORECASE)

Count = Annotated[int, msgspec.Meta(ge=0, le=9999)]
Text = Annotated[str, msgspec.Meta(max_length=200, pattern=r"^[^\x00]*$")]


class CricsheetOptions(Options, frozen=True, kw_only=True):
    source = "cricsheet"
    archive: Annotated[str, msgspec.Meta(pattern=r"^[\w-]+\.zip$")]
    """The download that holds all of the league's matches."""
    event: str | None = None
    """What its files call a competition of clubs."""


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
    stage: str | None = None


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

    @property
    def event_name(self) -> str:
        return " ".join((self.event.name or "").split()) if self.event else ""

    @property
    def is_playoff(self) -> bool:
        return bool(self.event and PLAYOFF.search(self.event.stage or ""))

    @property
    def places(self) -> list[str]:
        """The city, then the parts of `Kensington Oval, Bridgetown` from the last."""
        return [self.city or "", *reversed((self.venue or "").split(", "))]


class Scorecard(msgspec.Struct):
    """The decoder skips the ball-by-ball record, which is nearly all of a file."""

    info: Info


def read_match(name: str, content: bytes, leagues: Sequence[League]) -> Match | None:
    """The match in the file of this name, if it is one of those leagues'."""
    try:
        info = msgspec.json.decode(content.decode("utf-8-sig"), type=Scorecard, strict=False).info
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"it is not a match in Cricsheet's JSON ({error})") from None
    if not (league := next((league for league in leagues if _belongs_to(info, league)), None)):
        return None
    if not (match_id := re.match(r"[1-9]\d{4,8}(?!\d)", name)):
        raise InputError("its name must begin with Cricinfo's match id, as in 1485504.json")
    start = min(info.dates)
    codes = {team: league.team_code(team, league.season_of(start)) for team in info.teams}
    first, second = (codes[team] for team in info.teams)
    winner = info.outcome.winner or info.outcome.result or ""
    return Match(
        match_id[0],
        league.name,
        start,
        max(info.dates),
        first,
        second,
        *read_result(codes.get(winner, winner), _margin(info.outcome.by or By()), first, second),
        ground=info.city or info.venue,
        host=_host_nation(info, (first, second)) if league.has_nations else _host_club(info, league),
        venue=info.venue,
    )


def _belongs_to(info: Info, league: League) -> bool:
    form = FORMATS.get((info.team_type, info.match_type))
    if form is None or (form, GENDERS[info.gender]) != (league.format, league.gender):
        return False
    if league.has_nations:
        return info.team_type == "international"
    event = CricsheetOptions.of(league).event if CricsheetOptions.source in league.sources else None
    return info.team_type == "club" and event is not None and info.event_name == event


def _margin(by: By) -> Margin | None:
    if by.runs is not None:
        return Margin("innings" if by.innings else "runs", runs=by.runs)
    return None if by.wickets is None else Margin("wickets", wickets=by.wickets)


def _host_nation(info: Info, teams: tuple[str, str]) -> str | None:
    """The city comes first, because a tour of one country can stray into another."""
    tour = re.search(r" tour of (?:the )?(.+)", info.event_name)
    toured = tour[1] if tour and tour[1] in nations.NATIONS else None
    country = next(filter(None, (host_of_city(place, teams) for place in info.places)), toured)
    return nations.host(country) if country else None


def _host_club(info: Info, league: League) -> str | None:
    """A playoff's ground is chosen before its teams are known, and a shared city is home to neither."""
    start = min(info.dates)
    if info.is_playoff or league.calendar.is_at_one_site(start):
        return None
    clubs = (league.team_code(team, league.season_of(start)) for team in info.teams)
    at_home = [club for club in clubs if set(info.places) & set(league.teams[club].home_cities)]
    return at_home[0] if len(at_home) == 1 else None


def read_matches(files: Iterable[tuple[str, bytes]], leagues: Sequence[League]) -> list[Match | Reject]:
    """One bad file is set aside. If none can be read, they are something else than we expect."""
    records: list[Match | Reject | None] = []
    for name, content in files:
        try:
            records.append(read_match(name, content, leagues))
        except InputError as error:
            records.append(Reject(f"{name}: {error}", name))
    rejects = [record for record in records if isinstance(record, Reject)]
    if rejects and len(rejects) == len(records):
        raise InputError(f"no match can be read; {rejects[0].reason}")
    return [record for record in records if record]


def recent_page(today: date) -> Page:
    return Page(RECENT_ARCHIVE, today)


def plan_matches(window: ScrapeWindow) -> list[Page]:
    """A full archive is loaded whole, whatever the span. Only a week without news calls for it again."""
    for league in window.leagues:
        if not league.has_nations and not CricsheetOptions.of(league).event:
            raise InputError(f"{league.name} is a league of clubs, so it needs sources.cricsheet.event.")
    has_gap = not window.last_read or window.last_read <= window.today - RECENT
    names = dict.fromkeys(CricsheetOptions.of(league).archive for league in window.leagues if has_gap)
    # A run for some leagues leaves `last_read` alone. With this date, an archive stays settled for a week.
    through = window.today - RECENT - SETTLES_AFTER
    return [*(Page(f"{DOWNLOADS}/{name}", through) for name in names), recent_page(window.today)]


def parse_matches(body: bytes, page: Page, league: League) -> list[Match | Reject]:
    """The nations share their downloads, so each is read for all of their leagues at once."""
    leagues = list(international_leagues().values()) if league.has_nations else [league]
    try:
        records = read_matches(json_members(body), leagues)
    except InputError as error:
        raise SourceError(str(error)) from None
    refuse_if_too_odd([record for record in records if isinstance(record, Reject)], len(records))
    if not records and page.url != RECENT_ARCHIVE:
        wanted = "international match" if league.has_nations else f"match of the {league.title}"
        raise SourceError(f"the archive holds no {wanted}")
    return records


SOURCE = Source(
    feeds=(Feed("matches", plan_matches, parse_matches),),
    probe=lambda today, _league: ("matches", recent_page(today)),
    options=CricsheetOptions,
    max_reply_bytes=128 * MIB,
    drawback="it runs days behind, and withholds Afghanistan's men",
)
