import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from itertools import accumulate
from urllib.parse import urlsplit

import pytest

from ranking_core.demo import Reply
from ranking_core.errors import SourceError, SourceUnavailableError
from ranking_core.leagues import shipped
from ranking_core.sources.cricket import cricsheet
from ranking_core.sources.cricket.cricinfo import results
from ranking_core.sources.feed import Source
from ranking_core.sources.http import client as client_module
from ranking_core.sources.http.client import Client, NotFoundError
from ranking_core.store.database import Database
from ranking_core.store.ingest.pace import ServerLedger

URL = "https://stub.invalid/page"
KEY = "a-secret-key"


@pytest.fixture
def answer(mirror):
    """Makes the stub give these replies in turn, and then the last again. Gives the requests it gets."""

    def with_replies(*replies, robots=b""):
        requests, mirror.arrivals = [], []

        def intercept(request, _reply):
            mirror.arrivals.append(time.monotonic())
            if "robots.txt" in (request.host, request.path.lstrip("/")):
                return Reply(body=robots)
            requests.append(request)
            return replies[min(len(requests), len(replies)) - 1]

        mirror.intercept = intercept
        return requests

    return with_replies


@pytest.fixture
def new_client(settings, database, mirror, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def make(is_mirrored=True, contact_url=None, today=mirror.today, database=database, pace=0, **source):
        url = mirror.url if is_mirrored else None
        own = settings.replace(mirror=url, mirror_pace=pace, odds_api_key=KEY, contact_url=contact_url)
        return Client(Source((), None, **source), ServerLedger(database, "stub", today, url), own)

    return make


def keeps(mirror, *pauses):
    """Whether each call came no sooner than these pauses after the first allow. A slow machine only adds."""
    first, *later = mirror.arrivals
    return all(at - first >= due for at, due in zip(later, accumulate(pauses), strict=True))


@pytest.mark.parametrize(
    ("contact", "agent", "advice"),
    [
        (None, r"power-rankings/[\d.]+", "set RANKINGS_CONTACT_URL"),
        (
            "mailto:a@b.test",
            r"power-rankings/[\d.]+ \(\+mailto:a@b\.test\)",
            "reach you at RANKINGS_CONTACT_URL",
        ),
    ],
)
def test_it_says_who_it_is_and_invents_no_address(new_client, answer, contact, agent, advice):
    requests = answer(Reply(body=b"fine"), Reply(403))
    client = new_client(contact_url=contact)
    assert client.fetch(URL) == b"fine"
    with pytest.raises(SourceError, match=advice):
        client.fetch(URL)
    assert [bool(re.fullmatch(agent, request.headers["User-Agent"])) for request in requests] == [True] * 2


def test_a_server_error_is_retried_a_few_times(new_client, answer):
    answer(Reply(500), Reply(503), Reply(body=b"fine"))
    assert new_client().fetch(URL) == b"fine"
    requests = answer(Reply(500))
    with pytest.raises(SourceUnavailableError, match="HTTP 500"):
        new_client().fetch(URL)
    assert len(requests) == 1 + client_module.RETRIES


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (Reply(403, b"[]"), SourceError, "blocks this client"),
        (Reply(429, b"[]"), SourceError, "too many requests"),
        (Reply(429, headers={"Retry-After": "7200"}), SourceError, "too many requests"),
        (Reply(404), NotFoundError, "404"),
        (Reply(302, headers={"Location": "/elsewhere"}), SourceError, "302"),
        (Reply(body=b"x" * 1000, is_cut_short=True), SourceUnavailableError, "cut short"),
        (Reply(body=b"x" * (2**20 + 1)), SourceError, "limit of 1 MB"),
    ],
)
def test_it_stops_at_once_and_names_the_cause(new_client, answer, reply, kind, cause):
    requests = answer(reply)
    with pytest.raises(kind, match=cause):
        new_client(max_reply_bytes=2**20).fetch(URL)
    assert len(requests) == 1


def test_a_time_out(new_client, answer, monkeypatch):
    monkeypatch.setattr(client_module, "TIMEOUT_SECONDS", 0.2)
    answer(Reply(delay_seconds=5))
    with pytest.raises(SourceUnavailableError, match="timed out"):
        new_client().fetch(URL)


@pytest.mark.parametrize("status", [429, 503])
def test_a_short_retry_after_is_waited_out(new_client, answer, mirror, status):
    answer(Reply(status, headers={"Retry-After": "1"}), Reply(body=b"fine"))
    assert new_client().fetch(URL) == b"fine"
    assert keeps(mirror, 0, 1)


def test_retries_wait_longer_than_the_crawl_delay(new_client, answer, mirror):
    answer(Reply(503), Reply(503), Reply(503), Reply(body=b"fine"), robots=b"User-agent: *\nCrawl-delay: 0.1")
    assert new_client(is_mirrored=False, pause_seconds=0).fetch(f"{mirror.url}/page") == b"fine"
    assert keeps(mirror, 0.1, 0.2, 0.4, 0.8)


def test_robots_txt_is_obeyed(new_client, answer):
    requests = answer(Reply(), robots=b"User-agent: *\nDisallow: /*template=results")
    with pytest.raises(SourceError, match=r"robots\.txt"):
        new_client().fetch(f"{URL}?template=results")
    assert not requests


def test_the_captured_robots_files_allow_our_pages_and_set_the_pace(new_client, answer, shared, database):
    due = "select extract(epoch from max(next_call_at - robots_read_at))::float8 from ingest.servers"
    for page in (
        cricsheet.recent_page(date(2025, 1, 1)),
        results.year_page(shipped()["test-men"], 2025),
    ):
        server = urlsplit(page.url).netloc
        answer(Reply(body=b"fine"), robots=(shared / f"captures/robots/rekeyed_{server}.txt").read_bytes())
        client = new_client(pause_seconds=0, pace=0.01)
        assert client.fetch(page.url) == b"fine"
        with pytest.raises(SourceError, match=r"robots\.txt"):
            client.fetch(f"https://{server}/data/?template=results")
    assert database.value(due) >= 2 * 0.01 * 15


def test_two_tasks_share_the_pace_that_robots_txt_asks_for(new_client, answer, mirror, database):
    def fetch_twice(_task):
        with Database(database.url) as own:
            for _ in range(2):
                new_client(is_mirrored=False, pause_seconds=0, database=own).fetch(f"{mirror.url}/page")

    answer(Reply(), robots=b"User-agent: *\nCrawl-delay: 0.2")
    fetch_twice(0)
    with ThreadPoolExecutor() as pool:
        list(pool.map(fetch_twice, (1, 2)))
    assert keeps(mirror, *[0.2] * 6)
    assert mirror.calls["robots.txt"] == 1


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_after_a_429_every_task_stays_away(new_client, answer, mirror, is_mirrored):
    requests = answer(Reply(429))
    for cause in ("too many requests", "stay away for another 60 minutes"):
        with pytest.raises(SourceError, match=cause):
            new_client(is_mirrored, pause_seconds=0).fetch(URL if is_mirrored else f"{mirror.url}/page")
    assert len(requests) == 1


def test_a_replays_next_morning_is_past_the_hold(new_client, answer, mirror):
    answer(Reply(429), Reply(body=b"fine"))
    with pytest.raises(SourceError, match="too many requests"):
        new_client().fetch(URL)
    assert new_client(today=mirror.today + timedelta(days=1)).fetch(URL) == b"fine"


def test_the_key_is_sent_and_appears_nowhere_else(new_client, answer, caplog):
    caplog.set_level(logging.DEBUG)
    requests = answer(
        Reply(500), Reply(body=f"you sent {KEY}".encode()), Reply(body=b"xx", is_cut_short=True)
    )
    client = new_client(key_parameter="apiKey")
    assert client.fetch(URL) == b"you sent ***"
    with pytest.raises(SourceError) as caught:
        client.fetch(URL)
    assert requests[0].query == {"apiKey": KEY}
    assert KEY not in caplog.text + str(caught.getrepr(style="native"))
