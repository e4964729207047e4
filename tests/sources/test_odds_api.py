import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.errors import SourceError
from ranking_core.leagues import shipped
from ranking_core.leagues.records import Future, Line, Reject
from ranking_core.sources.feed import Page, ScrapeWindow, WantedGame
from ranking_core.sources.odds import odds_api
from tests.sources.samples import NBA, WNBA, captured, odds_event, odds_title_market

DAY = date(2026, 1, 10)
PAGE = Page("", DAY)


def lines(*events, page=PAGE):
    return list(odds_api.parse_lines(json.dumps(events).encode(), page, NBA))


def test_captured_lines_are_medians_under_the_new_york_date(shared):
    found = lines(*json.loads(captured(shared, "the_odds_api/odds_nba_2026-01-10_wrapped.json"))["full_game"])
    assert len(found) == 11
    assert found[1] == Line("2026-01-10-DET-LAC", DAY, "DET", "LAC", False, -3, 213.5, -150, 125)
    assert found[-1][:6] == ("2026-01-11-HOU-SAC", date(2026, 1, 11), "SAC", "HOU", False, 12.25)


def test_captured_title_odds_become_american(shared):
    body = captured(shared, "the_odds_api/rekeyed_outrights_nba_2026-10-08.json")
    odds = {future.team: future.title_odds for future in odds_api.parse_futures(body, PAGE, NBA)}
    assert (len(odds), odds["OKC"], odds["BOS"], odds["CHI"]) == (30, 240, 1400, 100_000)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("401_out_of_usage_credits", "Usage quota"),
        ("deactivated_key", "deactivated"),
        ("422_missing_region", "regions"),
    ],
)
def test_an_error_in_the_body_is_quoted(shared, name, message):
    with pytest.raises(SourceError, match=message):
        list(odds_api.parse_futures(captured(shared, f"the_odds_api/rekeyed_error_{name}.json"), PAGE, NBA))


def test_a_game_in_play_or_without_a_price_has_no_line():
    assert lines(odds_event(DAY, "BOS", "NYK", updated="23:20"), odds_event(DAY, "GSW", "LAL", (), ())) == []


def test_the_median_of_prices_around_even_is_even():
    (line,) = lines(odds_event(DAY, "BOS", "NYK", (-1, 1), (-105, 105)))
    assert (line.home_spread, line.home_moneyline) == (0, 100)


@given(st.integers(100, 10**5) | st.integers(-(10**5), -101))
def test_one_bookmakers_price_is_unchanged(price):
    assert lines(odds_event(DAY, "BOS", "NYK", (0,), (price,)))[0].home_moneyline == price


def test_a_game_that_cannot_be_read_is_set_aside():
    stranger = odds_event(DAY, "BOS", "NYK") | {"home_team": "Real Madrid"}
    decimal = odds_event(DAY, "MIA", "ORL", (0,), (1.91,))
    fine = odds_event(DAY, "GSW", "LAL"), odds_event(DAY, "DEN", "UTA")
    assert list(map(type, lines(stranger, decimal, *fine))) == [Line, Line, Reject, Reject]


def test_an_empty_list_fails_only_on_a_day_with_games():
    tonight = WantedGame("id", DAY, "scheduled", "BOS", "NYK")
    (day_off,) = odds_api.plan_lines(ScrapeWindow(DAY, DAY, DAY, (NBA,)))
    (game_day,) = odds_api.plan_lines(ScrapeWindow(DAY, DAY, DAY, (NBA,), (tonight,)))
    assert lines(page=day_off) == []
    with pytest.raises(SourceError, match="lists no game"):
        lines(page=game_day)


def test_no_credit_is_spent_on_the_past():
    assert odds_api.plan_lines(ScrapeWindow(DAY, date(2025, 1, 1), date(2025, 6, 1), (NBA,))) == []


def test_during_the_finals_next_seasons_market_is_ignored():
    markets = [odds_title_market({"BOS": 6}, "2027-06-04"), odds_title_market({"BOS": 1.25}, "2026-06-05")]
    assert list(odds_api.parse_futures(json.dumps(markets).encode(), PAGE, NBA)) == [Future(DAY, "BOS", -400)]


def test_one_odd_bookmaker_costs_no_price():
    game, title = odds_event(DAY, "BOS", "NYK"), odds_title_market({"BOS": 6})
    for event in (game, title):
        event["bookmakers"].append({"last_update": f"{DAY}T10:00:00Z"})
    assert list(map(type, lines(game))) == [Line, Reject]
    reject, future = odds_api.parse_futures(json.dumps([title]).encode(), PAGE, NBA)
    assert (type(reject), future) == (Reject, Future(DAY, "BOS", 500))


def test_a_league_without_a_title_market_is_asked_for_lines_and_only_in_season():
    july = date(2026, 7, 10)
    (page,) = odds_api.plan_lines(ScrapeWindow(july, july, july, (WNBA,)))
    assert page.url.startswith("https://api.the-odds-api.com/v4/sports/basketball_wnba/odds?regions=us&")
    assert (page.credits, page.again_after_days) == (3, 1)
    assert odds_api.SOURCE.probe(july, WNBA) == ("lines", page)
    assert odds_api.plan_lines(ScrapeWindow(DAY, DAY, DAY, (WNBA,))) == []


def test_every_shipped_league_together_stays_within_the_free_credits():
    days = [date(2026, 5, day) for day in range(1, 32)]  # Both are in season.
    spent = sum(
        page.credits
        for league in shipped().values()
        for feed in odds_api.SOURCE.feeds
        if feed.topic in league.sources.get("odds_api", {}).get("topics", ())
        for day in days
        for page in feed.plan(ScrapeWindow(day, day, day, (league,)))
    )
    assert spent == 31 * 7 < 500


def test_a_wnba_line_is_the_wnbas_alone():
    event = json.dumps([odds_event(DAY, "BOS", "NYK")])
    with pytest.raises(SourceError, match="unknown team 'Boston Celtics'"):
        odds_api.parse_lines(event.encode(), PAGE, WNBA)
    body = event.replace("Boston Celtics", "Portland Fire").replace("Knicks", "Liberty").encode()
    assert odds_api.parse_lines(body, PAGE, WNBA) == [
        Line("2026-01-10-NY-PDX-wnba", DAY, "PDX", "NY", False, -3.5, 220.5, -150, 130)
    ]
