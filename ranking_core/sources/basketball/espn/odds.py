"""Title odds and game lines."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Any

from ranking_core.errors import SourceError
from ranking_core.leagues import League
from ranking_core.leagues.records import Future, Line, Quote, QuoteKind, Reject
from ranking_core.sources.basketball.espn.site import (
    EspnOptions,
    check_league,
    core_address,
    marks_in,
    team_of,
)
from ranking_core.sources.entries import SHAPE_ERRORS, read_entries
from ranking_core.sources.feed import Feed, Page, ScrapeWindow
from ranking_core.sources.http.json_replies import american_odds, json_reply

HOUSE_PROVIDERS = ("100", "58")
"""ESPN's own bookmaker, now and before. Their names vary; their ids do not."""
IN_PLAY_PROVIDER = "59"
PHASES = {"opening": "open", "current": "current", "closing": "close"}


def plan_futures(window: ScrapeWindow) -> list[Page]:
    url = f"{core_address(window.league)}/seasons/{window.league.season_of(window.today)}/futures?limit=100"
    is_due = str(window.today.month) in EspnOptions.of(window.league).fewest_priced_teams
    return [Page(url, window.today, may_be_missing=not is_due)]


def parse_futures(body: bytes, page: Page, league: League) -> list[Future | Reject | Page]:
    reply = json_reply(body)
    check_league(marks_in(body), league)
    options = EspnOptions.of(league)
    market = next((item for item in reply["items"] if str(item.get("id")) == options.title_market), None)
    if market is None and (more := _next_page(reply, page)):
        return [more]
    books = min(market["futures"], key=_preference)["books"] if market and market["futures"] else []
    prices, rejects = read_entries(books, lambda book: _future(book, page, league))
    # In the month of opening night, an empty listing only means that the market is not open.
    is_not_open = not prices and page.through.month == league.calendar.months[0]
    if len(prices) < options.fewest_priced_teams.get(str(page.through.month), 0) and not is_not_open:
        raise SourceError(f"the title market prices only {len(prices)} teams")
    return [*prices, *rejects]


def _future(book: Mapping[str, Any], page: Page, league: League) -> Future | None:
    team = team_of(re.findall(r"/teams/(\d+)", book["team"]["$ref"])[0], league)
    return Future(page.through, team, price) if (price := american_odds(book["value"])) else None


def plan_lines(window: ScrapeWindow) -> Iterator[Page]:
    first_season = EspnOptions.of(window.league).first_season_with_lines
    for game in window.games:
        if (event := game.espn_event_id) and window.league.season_of(game.game_date) >= first_season:
            context = {"home": game.home_team, "away": game.away_team, "status": game.status}
            url = f"{core_address(window.league)}/events/{event}/competitions/{event}/odds"
            yield Page(url, game.game_date, context, may_be_missing=True)


def parse_lines(body: bytes, page: Page, league: League) -> list[Line | Reject | Page]:
    reply = json_reply(body)
    check_league(marks_in(body), league)
    items = sorted(reply["items"], key=_preference)
    lines, rejects = read_entries(items, lambda item: _line_of(item, page, league))
    more = None if lines else _next_page(reply, page)
    return [*lines[:1], *rejects, *([more] if more else [])]


def parse_prices(body: bytes, page: Page, league: League) -> list[Line | Quote | Reject | Page]:
    """The line, and each bookmaker's quotes. An item that cannot be read is set aside once, as a line."""
    found: list[Line | Quote | Reject | Page] = [*parse_lines(body, page, league)]
    for item, kind in product(json_reply(body)["items"], ("opening", _latest_kind(page))):
        with suppress(*SHAPE_ERRORS):
            found += filter(None, [_quote_of(item, kind, page, league)])
    return found


def _latest_kind(page: Page) -> QuoteKind:
    return "closing" if page.context["status"] == "final" else "current"


def _line_of(item: Mapping[str, Any], page: Page, league: League) -> Line | None:
    quote = _quote_of(item, _latest_kind(page), page, league)
    if quote is None:
        return None
    prices = quote.home_spread, quote.total, quote.home_moneyline, quote.away_moneyline
    return Line(*quote[:4], quote.kind == "closing", *prices)


def _quote_of(item: Mapping[str, Any], kind: QuoteKind, page: Page, league: League) -> Quote | None:
    provider = item["provider"]
    if str(provider["id"]) == IN_PLAY_PROVIDER or "live odds" in provider.get("name", "").lower():
        return None

    def price(holder: Mapping[str, Any], name: str, plain: Any) -> Any:
        """`open`, `close` and `current` exist from 2024. Before, the plain field is the last one quoted."""
        quote = (holder.get(PHASES[kind]) or {}).get(name) or {}
        return quote.get("american", None if kind == "opening" else plain)

    sides = item.get("homeTeamOdds", {}), item.get("awayTeamOdds", {})
    spread = _points(price(sides[0], "pointSpread", item.get("spread")))
    total = _points(price(item, "total", item.get("overUnder")))
    home_moneyline, away_moneyline = (
        american_odds(price(side, "moneyLine", side.get("moneyLine"))) or None for side in sides
    )
    prices = (
        # Now and then a price, such as -110, stands where the points belong.
        spread if spread is not None and abs(spread) < 100 else None,
        total if total is not None and total > league.games.totals[0] else None,
        home_moneyline,
        away_moneyline,
    )
    if all(value is None for value in prices):
        return None
    odds = (
        *(_side_odds(price(side, "spread", side.get("spreadOdds"))) for side in sides),
        *(_side_odds(price(item, name, item.get(f"{name}Odds"))) for name in ("over", "under")),
    )
    home, away = page.context["home"], page.context["away"]
    game = league.game_id(page.through, home, away), page.through, home, away
    return Quote(*game, str(provider.get("name") or provider["id"]), kind, None, *prices, *odds)


def _side_odds(price: Any) -> int | None:
    """On one side of a spread or total. They are a detail, so odd ones do not cost the line."""
    with suppress(*SHAPE_ERRORS):
        if abs(odds := american_odds(price) or 0) >= 100:
            return odds
    return None


def _points(quote: str | float | None) -> float | None:
    text = "" if quote is None else str(quote).strip().upper()
    if text in ("", "OFF"):
        return None
    return 0.0 if text in ("PK", "EVEN") else float(text)


def _preference(item: Mapping[str, Any]) -> int:
    provider = str((item.get("provider") or {}).get("id"))
    return HOUSE_PROVIDERS.index(provider) if provider in HOUSE_PROVIDERS else len(HOUSE_PROVIDERS)


def _next_page(reply: Mapping[str, Any], page: Page) -> Page | None:
    if reply["pageIndex"] >= reply["pageCount"]:
        return None
    address = re.sub(r"[?&]page=\d+$", "", page.url)
    return page._replace(url=f"{address}{'&' if '?' in address else '?'}page={reply['pageIndex'] + 1}")


FUTURES = Feed("futures", plan_futures, parse_futures)
LINES = Feed("lines", plan_lines, parse_prices)
