"""The pace, the hold after a 429, paid calls and the clock, through the real command on loopback."""

import json
import time
from datetime import date, timedelta
from itertools import accumulate

import pytest

from ranking_core.demo import Reply
from ranking_core.errors import InputError, SourceError
from tests.edge import probe_sources, read_status, scrape_night
from tests.known_leagues import NBA
from tests.sources import samples

ODDS_API = "api.the-odds-api.com"


@pytest.fixture
def settings(new_settings, mirror):
    return new_settings(mirror=mirror.url, today=mirror.today)


def test_a_mirror_can_be_paced_as_the_live_host_is_retries_included(settings, mirror, rankings):
    arrivals, failures = [], [Reply(503), Reply(503)]

    def intercept(request, reply):
        arrivals.append(time.monotonic())
        return failures.pop() if failures and "results" in request.path else reply

    mirror.intercept = intercept
    rankings(settings.replace(sources=("cricinfo",), mirror_pace=0.02), "check-sources")
    due = accumulate(0.02 * seconds for seconds in (15, 30, 60))
    assert all(at - arrivals[0] >= seconds for at, seconds in zip(arrivals[1:], due, strict=True))


def test_after_a_429_the_next_command_stays_away(settings, mirror, rankings):
    settings = settings.replace(sources=("espn",))
    mirror.intercept = lambda _request, _reply: Reply(429)
    assert "RANKINGS_CONTACT_URL" in rankings(settings, "run", "--league=nba", status=1).stderr
    assert mirror.calls == {"site.api.espn.com": 1, "sports.core.api.espn.com": 1}
    assert "stay away" in rankings(settings, "run", "--league=nba", status=1).stderr
    assert mirror.calls.total() == 2


@pytest.mark.parametrize("command", ["run --as-of", "rate --to", "simulate --as-of", "refit --through"])
@pytest.mark.parametrize("today", [None, date(2025, 1, 15)])
def test_a_mirror_does_not_let_in_the_future(settings, mirror, rankings, command, today):
    day = today + timedelta(days=1) if today else date(2999, 1, 1)
    error = rankings(settings.replace(today=today), *command.split(), day, status=1).stderr
    assert "in the future" in error or "not over yet" in error
    assert not mirror.calls


def test_on_a_replays_date_an_earlier_run_is_in_the_past(settings, mirror, rows):
    assert not scrape_night(settings, "futures", mirror.today - timedelta(days=1)).read
    scrape_night(settings, "futures")
    assert rows(settings, "select distinct date from rankings.futures") == [(mirror.today,)]


def test_another_date_is_refused_with_live_sources(settings):
    with pytest.raises(InputError, match="RANKINGS_TODAY needs RANKINGS_MIRROR"):
        settings.replace(mirror=None)


@pytest.fixture
def paying(settings, mirror):
    """The Odds API charges `mirror.credits` a credit a market, and says what is left."""

    def intercept(request, reply):
        if "apiKey" not in request.query:
            return reply
        mirror.credits -= len(request.query["markets"].split(","))
        title = samples.odds_title_market(dict.fromkeys(NBA.teams, 31.5))
        body = [title if "winner" in request.path else samples.odds_event(mirror.today, "BOS", "NYK")]
        return Reply(body=json.dumps(body).encode(), headers={"x-requests-remaining": str(mirror.credits)})

    def night(day, sources=("odds_api",)):
        mirror.today = day
        own = settings.replace(today=day, sources=sources, odds_api_key="k3y")
        for topic in ("futures", "lines"):
            scrape_night(own, topic)
        return own

    mirror.intercept, mirror.credits = intercept, 500
    return night


def test_the_odds_api_is_asked_once_a_day(paying, mirror):
    for day in (15, 15, 15, 16, 16):
        settings = paying(date(2025, 1, day))
    assert mirror.credits == 492
    assert "odds_api has 492 credits left." in read_status(settings).notes


def test_having_been_asked_today_it_still_stands_in(paying, mirror):
    paid = mirror.intercept
    mirror.intercept = lambda request, reply: Reply(403) if "espn" in request.host else paid(request, reply)
    for _ in range(2):
        paying(date(2025, 1, 15), ("espn", "odds_api"))
    assert mirror.credits == 496


def test_a_reply_that_cannot_be_read_is_not_paid_for_twice(paying, mirror, rows):
    paid = mirror.intercept
    mirror.intercept = lambda request, reply: Reply(body=paid(request, reply).body[:9])
    for _ in range(2):
        with pytest.raises(SourceError, match=r"futures for nba\. odds_api: the reply is cut short"):
            paying(date(2025, 1, 15))
    assert mirror.credits == 499


def test_it_stops_in_time_and_goes_on_next_month_or_with_a_new_plan(paying, mirror, settings):
    mirror.credits = 6
    paying(date(2025, 1, 28))
    for day, left in ((29, 1), (30, 0), (31, 0)):
        with pytest.raises(SourceError, match=f"not asked: {left} credits are left"):
            paying(date(2025, 1, day))
    assert mirror.credits == 0
    mirror.credits = 4
    own = paying(date(2025, 2, 1))
    mirror.credits = 100
    assert probe_sources(own)[0].is_working
    paying(date(2025, 2, 2))
    assert mirror.credits == 95
