"""One odd entry never costs a page, and a page that is mostly odd still fails."""

import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.demo import Reply, World, espn, serve
from ranking_core.errors import SourceError
from ranking_core.leagues.records import Reject
from ranking_core.sources.basketball.espn import injuries, odds, scores
from ranking_core.sources.feed import Page
from tests.edge import scrape_night
from tests.known_leagues import NBA

TODAY = date(2025, 1, 15)
WORLD = World()


def books(reply):
    return reply["items"][0]["futures"][0]["books"]


def of_a_31st_team(entry):
    entry.update(id="31", team={"$ref": "/teams/31?lang=en"})


def with_one_competitor(event):
    event["competitions"][0]["competitors"].pop()


CASES = {
    "futures": ("futures", books, of_a_31st_team, "select count(*) from rankings.futures"),
    "injuries": (
        "injuries",
        lambda reply: reply["injuries"],
        of_a_31st_team,
        "select count(distinct team) from rankings.absences",
    ),
    "scores": (
        "202501",
        lambda reply: reply["events"],
        with_one_competitor,
        "select count(*) from rankings.games where game_date between '2025-01-01' and '2025-01-31'",
    ),
}


@pytest.fixture
def mirror():
    with serve(TODAY, WORLD) as mirror:
        yield mirror


@pytest.fixture
def settings(new_settings, mirror):
    return new_settings(mirror=mirror.url, sources=("espn",))


def spoil(mirror, topic, chosen):
    address, entries_of, change, _ = CASES[topic]

    def intercept(request, reply):
        if address not in f"{request.path} {request.query}":
            return reply
        content = json.loads(reply.body)
        mirror.entries = len(entries_of(content))
        for entry in entries_of(content)[chosen]:
            change(entry)
        return Reply(body=json.dumps(content).encode())

    mirror.intercept = intercept


@pytest.mark.parametrize("topic", CASES)
def test_the_entry_is_set_aside_the_rest_load_and_it_is_said(settings, mirror, rows, rankings, topic):
    spoil(mirror, topic, slice(1))
    notice, *_ = scrape_night(settings, topic, TODAY).notices
    assert rows(settings, CASES[topic][3]) == [(mirror.entries - 1,)]
    [(reason,)] = rows(settings, "select reason from rankings.rejects")
    assert notice == f"espn: 1 set aside: {reason}"
    assert reason in rankings(settings, "status", status=1).stdout


@pytest.mark.parametrize("topic", CASES)
def test_a_page_that_is_mostly_odd_fails(settings, mirror, rows, topic):
    spoil(mirror, topic, slice(3, None))
    with pytest.raises(SourceError, match="entries cannot be read"):
        scrape_night(settings, topic, TODAY)
    assert rows(settings, CASES[topic][3]) == [(0,)]


def test_a_game_whose_entry_is_set_aside_is_not_called_off(settings, mirror, rows):
    scrape_night(settings, "scores", TODAY)
    spoil(mirror, "scores", slice(-1, None))
    assert scrape_night(settings, "scores", TODAY).rejects
    assert rows(settings, "select from rankings.games where status = 'postponed'") == []


def places_in(value):
    for key, inner in enumerate(value) if isinstance(value, list) else value.items():
        yield value, key
        if isinstance(inner, list | dict):
            yield from places_in(inner)


PAGES = [
    (scores.parse, espn.scoreboard(WORLD, TODAY, "20250114"), CASES["scores"][1]),
    (injuries.parse, espn.injuries(WORLD, TODAY), CASES["injuries"][1]),
    (odds.parse_futures, espn.futures(WORLD, TODAY, "2025"), books),
]


@given(st.sampled_from(PAGES), st.data(), st.sampled_from([None, "", "x", -1, 1e99, [], {}, [None]]))
def test_no_value_in_one_entry_costs_another(case, data, value):
    parse, whole, entries_of = case
    reply = json.loads(json.dumps(whole))
    last = entries_of(reply).pop()
    others = parse(json.dumps(reply).encode(), Page("", TODAY), NBA)
    holder = [last]
    container, key = data.draw(st.sampled_from(list(places_in(holder))))
    container[key] = value
    entries_of(reply).extend(holder)
    records = parse(json.dumps(reply).encode(), Page("", TODAY), NBA)
    assert records[: len(others)] == others
    assert Reject not in map(type, others)
