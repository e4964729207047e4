"""The Odds API: American bookmakers' quotes, with median lines and title odds. A credit a market."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import chain
from statistics import median
from typing import Annotated, Any

from msgspec import Meta

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import League
from ranking_core.leagues.records import UNKNOWN_BOOKMAKER, Future, Line, Quote, Reject, Topic
from ranking_core.sources.entries import SHAPE_ERRORS, read_entries
from ranking_core.sources.feed import Feed, Options, Page, ScrapeWindow, Source
from ranking_core.sources.http.json_replies import json_reply

SPORTS = "https://api.the-odds-api.com/v4/sports"

Json = dict[str, Any]
SportKey = Annotated[str, Meta(pattern=r"^\w+$")]


class OddsApiOptions(Options, frozen=True, kw_only=True):
    source = "odds_api"
    games: SportKey
    title: SportKey | None = None

    def __post_init__(self) -> None:
        if "futures" in self.topics and not self.title:
            raise ValueError("the topic futures needs a title")


def plan_lines(window: ScrapeWindow) -> list[Page]:
    """Past lines are not on offer. In season, today's are asked for even with no schedule stored."""
    today, league = window.today, window.league
    has_games = any(game.status == "scheduled" and game.game_date == today for game in window.games)
    if not window.first <= today <= window.last or not (has_games or league.calendar.may_play_in(today)):
        return []
    return [lines_page(today, league)._replace(context={"games_today": "yes"} if has_games else {})]


def lines_page(today: date, league: League) -> Page:
    query = "regions=us&markets=h2h,spreads,totals&oddsFormat=american"
    return Page(
        f"{SPORTS}/{OddsApiOptions.of(league).games}/odds?{query}", today, again_after_days=1, credits=3
    )


def futures_page(today: date, league: League) -> Page:
    """Without `oddsFormat`, prices are decimal."""
    url = f"{SPORTS}/{OddsApiOptions.of(league).title}/odds?regions=us&markets=outrights"
    return Page(url, today, again_after_days=1, credits=1)


def probe(today: date, league: League) -> tuple[Topic, Page]:
    """The league's cheapest page."""
    if OddsApiOptions.of(league).title:
        return "futures", futures_page(today, league)
    return "lines", lines_page(today, league)


def parse_lines(body: bytes, page: Page, league: League) -> list[Line | Reject]:
    events = _events(body)
    if not events and "games_today" in page.context:
        raise SourceError(f"it lists no game, though some are scheduled for {page.through}")
    odd_books: list[Reject] = []

    def read(event: Json) -> Line | None:
        books, odd = read_entries(event["bookmakers"], _whole_bookmaker)
        odd_books.extend(odd)
        return _line(event | {"bookmakers": books}, page.through, league)

    lines, rejects = read_entries(events, read)
    return [*lines, *rejects, *odd_books]


def parse_prices(body: bytes, page: Page, league: League) -> list[Line | Quote | Reject]:
    """The lines, and each bookmaker's quote. What cannot be read is set aside once, as a line."""
    found: list[Line | Quote | Reject] = [*parse_lines(body, page, league)]
    priced = {line.game_id for line in found if isinstance(line, Line)}
    for event in _events(body):
        with suppress(InputError, *SHAPE_ERRORS):
            for bookmaker in event["bookmakers"]:
                with suppress(InputError, *SHAPE_ERRORS):
                    quote = _quote(event | {"bookmakers": [bookmaker]}, page.through, league)
                    found += [quote] if quote and quote.game_id in priced else []
    return found


def _quote(event: Json, today: date, league: League) -> Quote | None:
    """Of an event with one bookmaker."""
    if not (line := _line(event, today, league)):
        return None
    [bookmaker] = event["bookmakers"]
    name = str(bookmaker.get("title") or bookmaker.get("key") or UNKNOWN_BOOKMAKER)
    sides = {"spreads": (event["home_team"], event["away_team"]), "totals": ("Over", "Under")}
    offers = (_quotes(event, market, side, "price") for market in sides for side in sides[market])
    odds = (round(prices[0]) if prices and abs(prices[0]) >= 100 else None for prices in offers)
    return Quote(
        *line[:4], name, "current", datetime.fromisoformat(bookmaker["last_update"]), *line[5:], *odds
    )


def _whole_bookmaker(bookmaker: Json) -> Json:
    """Raises if it lacks what a line is read from."""
    datetime.fromisoformat(bookmaker["last_update"])
    _outcomes([bookmaker], "spreads")
    return bookmaker


def parse_futures(body: bytes, page: Page, league: League) -> Iterator[Future | Reject]:
    season = league.season_of(page.through)
    # During the Finals next season's market is open too.
    for event in sorted(_events(body), key=lambda event: event["commence_time"])[:1]:
        books, odd_books = read_entries(event["bookmakers"], lambda book: _outcomes([book], "outrights"))
        offers, rejects = read_entries(
            chain.from_iterable(books),
            lambda offer: (league.team_code(offer["name"], season), float(offer["price"])),
        )
        yield from dict.fromkeys(odd_books + rejects)
        prices = defaultdict(list)
        for team, price in offers:
            prices[team].append(price)
        for team, quotes in prices.items():
            # A decimal price of 1 pays nothing, and has no American form.
            yield Future(page.through, team, _american(max(median(quotes), 1.001)))


def _events(body: bytes) -> list[Json]:
    reply = json_reply(body)
    if not isinstance(reply, list):
        raise SourceError(f"the reply is not a list of events: {reply.get('message') or list(reply)}")
    return reply


def _line(event: Json, today: date, league: League) -> Line | None:
    """None for a game that nobody prices, or that has begun: its prices then follow the score."""
    starts_at = datetime.fromisoformat(event["commence_time"])
    day = starts_at.astimezone(league.zone).date()
    updates = (datetime.fromisoformat(bookmaker["last_update"]) for bookmaker in event["bookmakers"])
    if day < today or any(update >= starts_at for update in updates):
        return None
    home, away = (league.team_code(event[side], league.season_of(day)) for side in ("home_team", "away_team"))
    prices = (
        _median_point(event, "spreads", event["home_team"]),
        _median_point(event, "totals", "Over"),
        _median_moneyline(event, event["home_team"]),
        _median_moneyline(event, event["away_team"]),
    )
    if all(price is None for price in prices):
        return None
    return Line(league.game_id(day, home, away), day, home, away, False, *prices)


def _outcomes(bookmakers: list[Json], market_key: str) -> list[Json]:
    markets = (market for bookmaker in bookmakers for market in bookmaker["markets"])
    return [outcome for market in markets if market["key"] == market_key for outcome in market["outcomes"]]


def _quotes(event: Json, market_key: str, name: str, field: str) -> list[float]:
    outcomes = _outcomes(event["bookmakers"], market_key)
    quotes = (outcome.get(field) for outcome in outcomes if outcome["name"] == name)
    return [float(quote) for quote in quotes if quote is not None]


def _median_point(event: Json, market_key: str, name: str) -> float | None:
    points = _quotes(event, market_key, name, "point")
    return median(points) if points else None


def _median_moneyline(event: Json, name: str) -> int | None:
    """Taken over decimal prices, because American ones jump from -100 to +100."""
    prices = _quotes(event, "h2h", name, "price")
    if any(abs(price) < 100 for price in prices):
        raise InputError(f"the moneylines of {name} are not American: {prices}")
    decimals = [1 + (price / 100 if price > 0 else -100 / price) for price in prices]
    return _american(median(decimals)) if decimals else None


def _american(decimal: float) -> int:
    return round(100 * (decimal - 1) if decimal >= 2 else -100 / (decimal - 1))


SOURCE = Source(
    feeds=(
        Feed("lines", plan_lines, parse_prices),
        Feed("futures", lambda window: [futures_page(window.today, window.league)], parse_futures),
    ),
    probe=probe,
    options=OddsApiOptions,
    max_reply_bytes=8 * 2**20,
    key_parameter="apiKey",
    credits_header="x-requests-remaining",
    refusals={401: "the key in RANKINGS_ODDS_API_KEY is wrong or deactivated, or its credits are used up"},
)
