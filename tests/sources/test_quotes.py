"""Each bookmaker's quotes, as ESPN and The Odds API give them."""

import json
from collections import Counter
from datetime import UTC, date, datetime

from ranking_core.leagues.records import Line, Quote
from ranking_core.sources.basketball.espn import odds
from ranking_core.sources.feed import Page
from ranking_core.sources.odds import odds_api
from tests.sources.samples import NBA, captured, odds_event

DAY = date(2026, 1, 10)
FINAL = Page("", DAY, {"home": "LAL", "away": "GSW", "status": "final"})


def quotes(found):
    return [record for record in found if isinstance(record, Quote)]


def test_espn_gives_the_open_and_the_close_and_nothing_in_play(shared):
    body = captured(shared, "espn_odds/rekeyed_event_401809244_final_with_live_provider.json")
    assert [quote[4:] for quote in quotes(odds.parse_prices(body, FINAL, NBA))] == [
        ("ESPN BET", "opening", None, 2.5, 224.5, 115, -135, -120, 100, -115, -105),
        ("ESPN BET", "closing", None, 2.5, 227.5, 130, -150, -110, -110, -110, -110),
    ]


def test_an_odd_opening_or_price_does_not_cost_the_line():
    item = {"provider": {"id": "7"}, "spread": -3, "overOdds": "n/a", "open": {"total": {"american": "?"}}}
    body = json.dumps({"pageIndex": 1, "pageCount": 1, "items": [item]}).encode()
    line, quote = odds.parse_prices(body, FINAL, NBA)
    assert (line.home_spread, quote.bookmaker, quote.kind, quote.over_odds) == (-3, "7", "closing", None)


def test_the_odds_api_gives_each_bookmaker_with_its_time(shared):
    events = json.loads(captured(shared, "the_odds_api/odds_nba_2026-01-10_wrapped.json"))["full_game"]
    found = odds_api.parse_prices(json.dumps(events).encode(), Page("", DAY), NBA)
    assert Counter(map(type, found)) == {Line: 11, Quote: sum(len(event["bookmakers"]) for event in events)}
    first, book = quotes(found)[0], events[0]["bookmakers"][0]
    assert (first.bookmaker, first.quoted_at) == (book["title"], datetime.fromisoformat(book["last_update"]))
    assert all(abs(price) >= 100 for price in first[-6:])


def test_a_game_in_play_has_no_quote_even_from_a_bookmaker_who_has_stopped():
    begun, coming = odds_event(DAY, "BOS", "NYK", (1, 2), (100, 100)), odds_event(DAY, "GSW", "LAL")
    begun["bookmakers"][1]["last_update"] = f"{DAY}T23:20:00Z"
    [quote] = quotes(odds_api.parse_prices(json.dumps([begun, coming]).encode(), Page("", DAY), NBA))
    assert (quote.home_team, quote.quoted_at) == ("GSW", datetime(2026, 1, 10, 10, tzinfo=UTC))
