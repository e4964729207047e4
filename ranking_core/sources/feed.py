"""What a source module offers: feeds, each of which plans pages to fetch and parses their replies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct

from ranking_core.leagues import League
from ranking_core.leagues.declaration import checked
from ranking_core.leagues.records import Game, Record, Topic


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a declaration says of one source. A source that must know more has a subclass."""

    source: ClassVar[str]
    topics: tuple[Topic, ...]

    @classmethod
    def of(cls, league: League) -> Self:
        options: Self = _read_options(league, cls.source, cls)
        return options


@cache
def _read_options(league: League, source: str, kind: object) -> Any:
    return checked(league.sources.get(source, {}), kind, f"sources.{source}")


class Page(NamedTuple):
    """One address to fetch. It holds no secret, because it is saved and logged."""

    url: str
    through: date
    """The last day that it tells of. Once read more than `SETTLES_AFTER` later, it is not fetched again."""
    context: Mapping[str, str] = {}
    """What the parser must know and the reply does not say, such as the game. Saved with the reply."""
    may_be_missing: bool = False
    """A 404 means that there is nothing to load."""
    lists_games_from: date | None = None
    """Set if it lists every game from this day to `through`: a game that it lacks is withdrawn."""
    again_after_days: int | None = None
    """If set, it never settles: whenever it is planned, it is fetched unless it was read more recently."""
    credits: int = 0
    """What a call costs. It is made only while the credits last."""
    settles_empty: bool = True
    """If not, it is fetched until it has given something."""
    tells_from: date | None = None
    """The first day that it tells of, if it is no listing and tells of several."""


@dataclass
class ParsedPage:
    page: Page
    records: list[Record]
    further_pages: list[Page]
    is_missing: bool = False
    reply_id: int | None = None

    @property
    def can_settle(self) -> bool:
        """A page that leads to others cannot, or a resumed scrape would never reach them."""
        return not self.further_pages and (bool(self.records) or self.page.settles_empty)

    @property
    def games(self) -> list[Game]:
        return [record for record in self.records if isinstance(record, Game)]


class WantedGame(NamedTuple):
    """A stored game that lacks a feed's topic, or is recent enough to be read again."""

    game_id: str
    game_date: date
    status: str
    home_team: str
    away_team: str
    espn_event_id: str | None = None
    stage: str = "regular"
    is_recent: bool = False
    lacks_box_score: bool = False
    lacks_players: bool = False
    unknowns: Sequence[str] = ()
    """Of a cricket match: its ground, if that has no country yet, and its teams that have no full name."""


@dataclass(frozen=True)
class ScrapeWindow:
    """What a job asks a feed for: the days from `first` to `last` of some leagues, seen from `today`."""

    today: date
    first: date
    last: date
    leagues: tuple[League, ...]
    games: tuple[WantedGame, ...] = ()
    """For box scores, lines and hosts. Newest first."""
    last_read: date | None = None
    """The day on which this feed last succeeded."""
    gaps_only_before: date = date.min
    """Earlier games and box scores are wanted only where they fill a gap among those that are stored."""
    doubts: Sequence[tuple[date, date]] = ()
    """The first and last day of each problem that this topic could mend. Their pages are asked for again."""
    reread_from: date = date.max
    """Pages from this day on are read again, whether or not they have settled."""
    is_forced: bool = False
    """The user has asked, so a doubted page waits for no pause."""
    unread: Callable[[list[Page]], list[Page]] = list
    """Those of some pages that would be fetched: for a plan that chooses among them."""

    @property
    def league(self) -> League:
        """Only cricket's nations are scraped several leagues at a time. Parsers are given this one."""
        return self.leagues[0]


@dataclass(frozen=True)
class Feed:
    """One topic from one source.

    The job fetches the planned pages that are not settled yet, loads what `parse` makes of them, and plans
    again until nothing new comes up. `parse` may also yield further pages to fetch. It raises `SourceError`
    on a reply that it does not recognise, and the job adds the source and the address to the message.
    """

    topic: Topic
    plan: Callable[[ScrapeWindow], Iterable[Page]]
    parse: Callable[[bytes, Page, League], Iterable[Record | Page]]
    is_answer: Callable[[list[Record]], bool] = lambda _records: True
    """Whether a page's records tell anything of what it was fetched for. Many in a row that do not, fail."""


@dataclass(frozen=True)
class Source:
    """A module of this package exposes one as `SOURCE`."""

    feeds: tuple[Feed, ...]
    probe: Callable[[date, League], tuple[Topic, Page]]
    """One small page that shows whether the source works today."""
    options: type[Options] = Options
    """The keys that a league's declaration gives under this source's name."""
    pause_seconds: float = 1.0
    """Between calls to one server, unless its robots.txt asks for more."""
    max_reply_bytes: int = 32 * 2**20
    key_parameter: str | None = None
    """The query parameter that takes the API key. Without a key, such a source is off."""
    refusals: Mapping[int, str] = field(default_factory=dict)
    """What an HTTP status means here, where it is not the usual."""
    credits_header: str = ""
    """The header in which each reply says how many credits are left."""
    is_archive: bool = False
    """It has whole seasons in a few files, so it loads the past before any other source is asked."""
    drawback: str = ""
    """What a reader should know when it stands in."""
