"""Grounds and full names from ESPN's cricket API."""

import gzip
import json
from datetime import date, timedelta

import pytest

from ranking_core.errors import SourceError
from ranking_core.leagues import shipped
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.records import CricketTeam, Ground, Host, Reject
from ranking_core.sources.cricket.cricinfo import scorepanel
from ranking_core.sources.feed import Page, ScrapeWindow, WantedGame

DAY = date(2026, 11, 9)


def parse(content, *wanted, **context):
    page = Page("", DAY, {"match_ids": " ".join(wanted), **context})
    return scorepanel.parse(json.dumps(content).encode(), page, shipped()["test-men"])


def of_kind(kind, records):
    return [record for record in records if isinstance(record, kind)]


@pytest.fixture
def capture(shared):
    def read(pattern):
        [path] = shared.glob(f"captures/espn_cricket/*{pattern}")
        return json.loads(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())

    return read


def test_a_captured_day_gives_grounds_and_nations_but_no_a_team(capture):
    records = parse(capture("20261109.json"), "1555123")
    assert of_kind(Ground, records) == [
        Ground("56689", "Sylhet International Cricket Stadium", "Sylhet", "Bangladesh"),
        Ground("59392", "Sharjah Cricket Stadium", "Sharjah", "United Arab Emirates"),
        Ground("59421", "Warner Park, Basseterre, St Kitts", "Basseterre", "West Indies"),
    ]
    assert of_kind(Host, records) == [Host("1555123", "United Arab Emirates")]
    assert {team.team_id: team.nation for team in of_kind(CricketTeam, records)} == {
        "25": "Bangladesh", "4": "West Indies", "40": "Afghanistan", "9": "Zimbabwe",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("name", "ground_id", "host"),
    [
        ("20261101.json.gz", "58831", "New Zealand"),
        ("womens_club.json", "56536", "Australia"),
        ("events_2022-12.json", "236761", "Bangladesh"),
        ("scoreboard_2026-06-13.json", "57851", "India"),
    ],
)
def test_every_other_captured_event(capture, name, ground_id, host):
    content = capture(name)
    records = parse(content if "scores" in content else {"scores": [content]})
    assert {ground.ground_id: ground.host for ground in of_kind(Ground, records)}[ground_id] == host
    assert not of_kind(Reject, records)
    assert {team.nation for team in of_kind(CricketTeam, records)} <= nations.NATIONS


@pytest.mark.parametrize(
    ("address", "host"),
    [
        ({"country": "Barbados"}, "West Indies"),
        ({"country": "Wales"}, "England"),
        ({"country": "United Kingdom", "city": "Belfast"}, "Ireland"),
        ({"city": "Nowhere"}, None),
    ],
)
def test_a_host_is_spelled_as_the_team_at_home(address, host):
    assert scorepanel.read_venue({"id": "1", "address": address}).host == host


def test_silence_on_a_day_of_cricket_is_a_failure():
    assert parse({"scores": []}) == []
    with pytest.raises(SourceError, match="lists no match"):
        parse({"scores": []}, has_matches="yes")


def planned(matches, read=()):
    games = tuple(
        WantedGame(str(number), DAY - timedelta(days=age), "final", "A", "B", unknowns=unknowns)
        for number, (age, unknowns) in enumerate(matches)
    )

    def unread(pages):
        return [page for page in pages if (DAY - page.through).days not in read]

    return [
        (DAY - page.through).days
        for page in scorepanel.plan(ScrapeWindow(DAY, DAY, DAY, (), games, unread=unread))
    ]


def test_one_day_serves_every_unknown_that_it_can():
    assert planned([(0, ["ground 1"]), (5, ["ground 1"]), (5, ["ground 2", "team 7"])]) == [5]


def test_an_unknown_is_tried_on_three_matches_and_a_day_early():
    matches = [(age, ["ground 1"]) for age in (0, 10, 20, 30)]
    rounds = [(), (0,), (0, 10), (0, 10, 20), (0, 10, 20, 1)]
    assert [planned(matches, read) for read in rounds] == [[0], [10], [20], [1], []]
