import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest
import requests

from ranking_core.demo import Reply, serve
from ranking_core.leagues import shipped
from ranking_core.sources.basketball.espn import scores
from ranking_core.sources.basketball.sportsdataverse import schedule

NBA = "site.api.espn.com/apis/site/v2/sports/basketball/nba"
TESTS = "stats.cricinfo.com/ci/engine/records/team/match_results.html?class=1;id=2024;type=year"


@pytest.fixture
def mirror():
    with serve(date(2025, 1, 1)) as mirror:
        yield mirror


def get(mirror, address, timeout=20):
    return requests.get(f"{mirror.url}/{address}", timeout=timeout)


def states(mirror, dates):
    events = get(mirror, f"{NBA}/scoreboard?dates={dates}&limit=500").json()["events"]
    return {event["status"]["type"]["state"] for event in events}


def test_nothing_is_known_before_it_happens(mirror):
    assert states(mirror, "20241231") == {"post"}
    assert states(mirror, "20250101") == {"pre"}
    assert states(mirror, "202505") == set()
    assert get(mirror, f"{NBA}/summary?event=420251250").status_code == 404
    assert " - Live" in get(mirror, TESTS).text

    mirror.today = date(2025, 8, 1)

    assert states(mirror, "20250101") == states(mirror, "202505") == {"post"}
    assert " - Live" not in get(mirror, TESTS).text
    assert mirror.calls == {"site.api.espn.com": 6, "stats.cricinfo.com": 2}


@pytest.mark.parametrize(
    ("address", "status"),
    [(f"{NBA}/scoreboard?dates=20250101-20250131", 400), (f"{NBA}/summary?event=7", 404), ("nowhere", 404)],
)
def test_a_wrong_address_gets_the_sources_refusal(mirror, address, status):
    assert get(mirror, address).status_code == status


def test_a_test_can_replace_delay_or_cut_any_reply(mirror):
    mirror.intercept = lambda request, _: Reply(429, request.host.encode(), {"Retry-After": "7"})
    refusal = get(mirror, TESTS)
    assert (refusal.status_code, refusal.headers["Retry-After"], refusal.text) == (
        429,
        "7",
        "stats.cricinfo.com",
    )

    mirror.intercept = lambda _, reply: replace(reply, is_cut_short=True)
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        get(mirror, TESTS)

    mirror.intercept = lambda _, reply: replace(reply, delay_seconds=1)
    with pytest.raises(requests.Timeout):
        get(mirror, TESTS, timeout=0.1)


def test_the_module_prints_its_address_and_serves():
    command = [sys.executable, "-m", "ranking_core.demo", "--today", "2025-02-03"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            report = requests.get(f"{process.stdout.readline().strip()}/{NBA}/injuries", timeout=20).json()
        finally:
            process.terminate()
    assert report["timestamp"].startswith("2025-02-03")
    assert report["injuries"]


def test_the_scoreboard_and_the_archive_name_the_home_teams_arena(mirror):
    league = shipped()["nba"]
    page = scores.day_page(date(2024, 12, 20), league)
    games = scores.parse(get(mirror, page.url.removeprefix("https://")).content, page, league)
    page = schedule.season_page(league, 2025, mirror.today)
    season = schedule.parse(get(mirror, page.url.removeprefix("https://")).content, page, league)
    assert games
    assert set(games) < set(season)
    assert {game.arena for game in season if game.home_team == "CHI"} == {"Bulls Arena"}
    assert not any(game.is_neutral for game in season)
