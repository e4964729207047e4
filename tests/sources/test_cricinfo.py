import csv
import json
from collections import Counter
from datetime import date, timedelta
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import LEAGUES, cricket
from ranking_core.leagues.records import Host, Match
from ranking_core.sources import cricinfo
from ranking_core.sources.cricket_results import read_margin, read_result
from ranking_core.sources.feed import Need, Page
from tests.sources.samples import captured

ROW = {
    "Team 1": "Australia",
    "Team 2": "England",
    "Winner": "England",
    "Margin": "inns &amp; 25 runs",
    "Ground": "Sydney",
    "Match Date": "Dec 30, 2021 - Jan 3, 2022",
    "Scorecard": '<a href="/ci/engine/match/900001.html">Test # 2400</a>',
}
MATCH = Match(
    "900001", "test-men", date(2021, 12, 30), date(2022, 1, 3), "Australia", "England",
    "innings", "England", 25, None, "Sydney",
)  # fmt: skip
PAGE = cricinfo.results_page("test-men", 2021)
EVENT = Page("", date(2021, 1, 1), {"game_id": "900001"})


def table(*rows, headers=ROW):
    head = "".join(f"<th>{name}</th>" for name in headers)
    cells = ("".join(f"<td>{row[name]}</td>" for name in headers if name in row) for row in rows)
    body = "".join(f'<tr class="data1">{row}</tr>' for row in cells)
    return f'<html><table class="engineTable"><tr>{head}</tr>{body}</table></html>'.encode()


def without(name, row=ROW):
    return {other: text for other, text in row.items() if other != name}


def test_every_captured_row_is_read(shared):
    text = captured(shared, "cricinfo/match_results_cell_text_tests.csv").decode()
    results = Counter()
    for row in csv.DictReader(StringIO(text)):
        start, end = cricinfo.read_dates(row["Match Date"])
        assert row["Match Date"].startswith(f"{start:%b} {start.day}")
        assert row["Match Date"].endswith(f"{end.day}, {end.year}")
        assert 0 <= (end - start).days <= 9
        teams = cricket.nation(row["Team 1"]), cricket.nation(row["Team 2"])
        result, _, runs, wickets = read_result(row["Winner"], read_margin(row["Margin"]), *teams)
        assert str(runs or wickets or "-") in row["Margin"].split()
        results[result] += 1
    assert results.total() == len(text.splitlines()) - 1
    assert (results["tie"], results["awarded"]) == (2, 1)


@given(st.dates(date(1877, 1, 1), date(2099, 1, 1)), st.integers(0, 11))
def test_dates_round_trip(start, length):
    end = start + timedelta(days=length)
    opening = f"{start:%b} {start.day}" + f", {start.year} " * (start.year != end.year)
    closing = f"-{f'{end:%b} ' * (start.month != end.month)}{end.day}" * bool(length)
    assert cricinfo.read_dates(f"{opening}{closing}, {end.year}") == (start, end)


@pytest.mark.parametrize("text", ["", "Feb 30, 2021", "Foo 3, 2021", "2021-03-04", "Mar 3"])
def test_other_dates_are_refused(text):
    with pytest.raises(InputError, match="not a match's dates"):
        cricinfo.read_dates(text)


@pytest.mark.parametrize(
    ("winner", "margin", "outcome"),
    [
        ("England", "1 run", ("runs", "England", 1, None)),
        ("ENG", "10 wickets", ("wickets", "England", None, 10)),
        ("Australia", "inns & 1 run", ("innings", "Australia", 1, None)),
        ("England", "-", ("awarded", "England", None, None)),
        ("drawn", "-", ("draw", None, None, None)),
        ("tied", "", ("tie", None, None, None)),
        ("no result", "", ("no_result", None, None, None)),
    ],
)
def test_every_kind_of_result(winner, margin, outcome):
    (match,) = cricinfo.parse_matches(table(ROW | {"Winner": winner, "Margin": margin}), PAGE)
    assert match[6:10] == outcome


def test_columns_are_found_by_header():
    reordered = ["Note", *reversed(ROW)]
    assert cricinfo.parse_matches(table(ROW | {"Note": ""}, headers=reordered), PAGE) == [MATCH]


def test_a_draw_may_lack_its_margin_cell():
    (match,) = cricinfo.parse_matches(table(without("Margin") | {"Winner": "drawn"}), PAGE)
    assert (match.result, match.ground) == ("draw", "Sydney")


def test_a_live_match_waits_whatever_its_other_cells_say():
    live = {"Scorecard": '<a href="/ci/engine/match/900002.html">Test # 2401 - Live</a>'}
    rows = [ROW | live, without("Winner", without("Margin")) | live, ROW | {"Ground": "Liverpool"}]
    assert [match.game_id for match in cricinfo.parse_matches(table(*rows), PAGE)] == ["900001"]


def test_one_odd_row_is_set_aside():
    match, reject = cricinfo.parse_matches(table(ROW, ROW | {"Margin": "a mile"}), PAGE)
    assert match == MATCH
    assert "'a mile' is not a margin" in reject.reason


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"<html><title>Access Denied</title></html>", "'Access Denied'.* has no table of results"),
        (table(), "has no table of results"),
        (table(ROW, headers=without("Winner")), "has no table of results"),
        (table(ROW, ROW)[:-60], "cut short"),
        (table(without("Ground", without("Margin"))), "a row has 5 cells under 7 headers"),
        (table(ROW | {"Winner": ""}), "no result, and is not marked as live"),
        (table(ROW | {"Scorecard": "Test # 2400"}), "no link with the match's id"),
        (table(ROW | {"Scorecard": ROW["Scorecard"].replace("Test", "ODI")}), "not a match of test-men"),
        (table(ROW | {"Match Date": "Mar 3-7, 2025"}), "the page for 2021 lists a match of 2025-03-03"),
        (table(*[ROW | {"Margin": ""}] * 3), "no win on the page has a margin"),
        (table(*[ROW, ROW | {"Margin": "5w"}] * 3), "3 of 6 rows cannot be read"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_an_unknown_shape_fails_loudly(body, message):
    with pytest.raises(SourceError, match=message):
        cricinfo.parse_matches(body, PAGE)


def test_the_sites_own_frame(shared):
    assert cricinfo.parse_matches(captured(shared, "cricinfo/player_page_no_records.html"), PAGE) == []
    other_tables = captured(shared, "cricinfo/player_page.html")
    with pytest.raises(SourceError, match="no table of results"):
        cricinfo.parse_matches(other_tables, PAGE)
    results = table(ROW).removeprefix(b"<html>").removesuffix(b"</html>")
    assert cricinfo.parse_matches(other_tables.replace(b"</body>", results + b"</body>"), PAGE) == [MATCH]


def test_the_plan_runs_newest_first_back_to_each_leagues_first_year():
    leagues = (LEAGUES["test-men"], LEAGUES["t20i-men"])
    pages = list(cricinfo.plan_matches(Need(date(2006, 6, 1), date(1800, 1, 1), date(2010, 1, 1), leagues)))
    queries = [page.url.partition("?")[2].removesuffix(";type=year") for page in pages]
    assert queries[:3] == ["class=1;id=2006", "class=3;id=2006", "class=1;id=2005"]
    assert (len(queries), queries[-1]) == (130 + 2, "class=1;id=1877")


@pytest.mark.parametrize(("name", "host"), [("1225249", "England"), ("1529474_domestic", "Afghanistan")])
def test_captured_hosts(shared, name, host):
    body = captured(shared, f"espn_cricket/core_event_{name}.json")
    assert cricinfo.parse_host(body, EVENT) == [Host("900001", host)]


@pytest.mark.parametrize(
    ("address", "hosts"),
    [
        ({"country": "Barbados"}, ["West Indies"]),
        ({"country": "Wales"}, ["England"]),
        ({"country": "United Kingdom", "city": "Belfast"}, ["Ireland"]),
        ({"city": "Nowhere"}, []),
    ],
)
def test_a_host_is_spelled_as_the_team_at_home(address, hosts):
    body = json.dumps({"competitions": [{"venue": {"address": address}}]}).encode()
    assert [host.host for host in cricinfo.parse_host(body, EVENT)] == hosts


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("U.A.E.", "United Arab Emirates"),
        ("P.N.G.", "Papua New Guinea"),
        ("Czech Rep.", "Czech Republic"),
        ("Swaziland", "Eswatini"),
        ("AUS Women", "Australia"),
        ("new  zealand (W)", "New Zealand"),
        ("World-XI", "World XI"),
        ("Iceland", "Iceland"),
        ("Niger Women", "Niger"),
    ],
)
def test_another_spelling_is_the_same_nation_and_a_new_name_is_a_new_one(spelling, name):
    assert cricket.nation(spelling) == name
