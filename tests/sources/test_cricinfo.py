import csv
from collections import Counter
from datetime import date, timedelta
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import shipped
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.records import CricketTeam, Match, Reject
from ranking_core.sources.cricket.cricinfo import results
from ranking_core.sources.cricket.outcomes import read_margin, read_result
from ranking_core.sources.feed import ScrapeWindow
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


def records_in(body, league="test-men", year=2021):
    return results.parse(body, results.year_page(shipped()[league], year), shipped()["odi-women"])


def matches_in(body, *page):
    return [record for record in records_in(body, *page) if not isinstance(record, CricketTeam)]


def team(number, name):
    return f'<a href="/ci/content/team/{number}.html">{name}</a>'


def table(*rows, headers=ROW):
    head = "".join(f"<th>{name}</th>" for name in headers)
    cells = ("".join(f"<td>{row[name]}</td>" for name in headers if name in row) for row in rows)
    body = "".join(f'<tr class="data1">{row}</tr>' for row in cells)
    return f'<html><table class="engineTable"><tr>{head}</tr>{body}</table></html>'.encode()


def without(name, row=ROW):
    return {other: text for other, text in row.items() if other != name}


def test_every_captured_row_is_read(shared):
    text = captured(shared, "cricinfo/match_results_cell_text_tests.csv").decode()
    kinds = Counter()
    for row in csv.DictReader(StringIO(text)):
        start, end = results.read_dates(row["Match Date"])
        assert row["Match Date"].startswith(f"{start:%b} {start.day}")
        assert row["Match Date"].endswith(f"{end.day}, {end.year}")
        assert 0 <= (end - start).days <= 9
        teams = nations.nation(row["Team 1"]), nations.nation(row["Team 2"])
        result, _, runs, wickets = read_result(row["Winner"], read_margin(row["Margin"]), *teams)
        assert str(runs or wickets or "-") in row["Margin"].split()
        kinds[result] += 1
    assert kinds.total() == len(text.splitlines()) - 1
    assert (kinds["tie"], kinds["awarded"]) == (2, 1)


@given(st.dates(date(1877, 1, 1), date(2099, 1, 1)), st.integers(0, 11))
def test_dates_round_trip(start, length):
    end = start + timedelta(days=length)
    opening = f"{start:%b} {start.day}" + f", {start.year} " * (start.year != end.year)
    closing = f"-{f'{end:%b} ' * (start.month != end.month)}{end.day}" * bool(length)
    assert results.read_dates(f"{opening}{closing}, {end.year}") == (start, end)


@pytest.mark.parametrize("text", ["", "Feb 30, 2021", "Foo 3, 2021", "2021-03-04", "Mar 3"])
def test_other_dates_are_refused(text):
    with pytest.raises(InputError, match="not a match's dates"):
        results.read_dates(text)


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
    (match,) = matches_in(table(ROW | {"Winner": winner, "Margin": margin}))
    assert match[6:10] == outcome


def test_columns_are_found_by_header():
    reordered = ["Note", *reversed(ROW)]
    assert matches_in(table(ROW | {"Note": ""}, headers=reordered)) == [MATCH]


def test_a_draw_may_lack_its_margin_cell():
    (match,) = matches_in(table(without("Margin") | {"Winner": "drawn"}))
    assert (match.result, match.ground) == ("draw", "Sydney")


def test_a_live_match_waits_whatever_its_other_cells_say():
    live = {"Scorecard": '<a href="/ci/engine/match/900002.html">Test # 2401 - Live</a>'}
    rows = [ROW | live, without("Winner", without("Margin")) | live, ROW | {"Ground": "Liverpool"}]
    assert [match.game_id for match in matches_in(table(*rows))] == ["900001"]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (ROW | {"Margin": "a mile"}, "'a mile' is not a margin"),
        (without("Ground", without("Margin")), "5 cells under 7 headers"),
        (ROW | {"Match Date": "Mar 3-7, 2025"}, "lists a match of 2025-03-03"),
        (ROW | {"Winner": team(3, "South Africa")}, "neither of the teams"),
        (ROW | {"Team 1": team(7, "Mal"), "Team 2": team(8, "Mal")}, "both teams go by"),
        (ROW | {"Team 1": ""}, "not the name of a team"),
    ],
)
def test_one_odd_row_is_set_aside(row, reason):
    match, reject = matches_in(table(ROW, row))
    assert (match, type(reject)) == (MATCH, Reject)
    assert reason in reject.reason


def test_the_winner_goes_by_its_id_whatever_its_name():
    row = ROW | {"Team 1": team(2, "Aussies"), "Team 2": team(1, "England"), "Winner": team(2, "AUS XI")}
    match, *teams = records_in(table(row))
    assert (match.winner, match.first_team_id, match.second_team_id) == ("Aussies", "2", "1")
    assert teams == [CricketTeam("2", "Aussies", False), CricketTeam("1", "England", False)]


def test_the_captured_tests_of_2025(shared):
    matches = matches_in(captured(shared, "cricinfo/rekeyed_results_tests_2025.html"), "test-men", 2025)
    assert Counter(match.result for match in matches) == {"runs": 17, "wickets": 13, "innings": 9, "draw": 3}
    final = matches[11]
    assert final[2:] == (
        date(2025, 6, 11), date(2025, 6, 14), "Australia", "South Africa", "wickets", "South Africa", None, 5,
        "Lord's", None, None, "57129", "2", "3",
    )  # fmt: skip
    assert (matches[12].result, matches[12].ground, matches[12].ground_id) == ("draw", "Galle", "59325")


def test_the_captured_t20is_of_2025(shared):
    body = (shared / "captures/cricinfo/rekeyed_results_t20i_2025_first_24_rows.html").read_bytes()
    matches = matches_in(body, "t20i-men", 2025)
    assert [type(match) for match in matches] == [Match] * 24
    assert matches[0] == Match(
        "1443545", "t20i-men", date(2025, 1, 2), date(2025, 1, 2), "New Zealand", "Sri Lanka",
        "runs", "Sri Lanka", 7, None, "Nelson", None, None, "424917", "5", "8",
    )  # fmt: skip
    assert {team for match in matches for team in match[4:6]} <= nations.NATIONS


def test_the_captured_empty_year(shared):
    body = (shared / "captures/cricinfo/rekeyed_results_tests_1878_empty.html").read_bytes()
    assert records_in(body, "test-men", 1878) == []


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
        (table(*[ROW, ROW | {"Margin": "5w"}] * 3), "3 of 6 entries cannot be read"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_an_unknown_shape_fails_loudly(body, message):
    with pytest.raises(SourceError, match=message):
        matches_in(body)


def test_the_sites_own_frame(shared):
    for name in ("player_page_no_records", "player_page"):
        frame = captured(shared, f"cricinfo/{name}.html")
        with pytest.raises(SourceError, match="no table of results"):
            matches_in(frame)
        listed = table(ROW).removeprefix(b"<html>").removesuffix(b"</html>")
        assert matches_in(frame.replace(b"</body>", listed + b"</body>")) == [MATCH]


def test_the_plan_runs_newest_first_back_to_each_leagues_first_year():
    leagues = (shipped()["test-men"], shipped()["t20i-men"])
    pages = list(results.plan(ScrapeWindow(date(2006, 6, 1), date(1800, 1, 1), date(2010, 1, 1), leagues)))
    queries = [page.url.partition("?")[2].removesuffix(";type=year") for page in pages]
    assert queries[:3] == ["class=1;id=2006", "class=3;id=2006", "class=1;id=2005"]
    assert (len(queries), queries[-1]) == (130 + 2, "class=1;id=1877")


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
        ("Turks and C.", "Turks and Caicos Islands"),
        ("Falkland Isl", "Falkland Islands"),
        ("Philippin Wm", "Philippines"),
        ("Guinea Women", "Guinea"),
        ("Iceland", "Iceland"),
        ("Niger Women", "Niger"),
    ],
)
def test_another_spelling_is_the_same_nation_and_a_new_name_is_a_new_one(spelling, name):
    assert nations.nation(spelling) == name


def test_every_captured_mens_name_is_a_nation_of_its_own(shared):
    names = (shared / "captures/cricinfo/rekeyed_team_names_t20i_men_2026-10.txt").read_text().splitlines()
    changed = {name: nations.nation(name) for name in names if name not in nations.NATIONS}
    assert changed == {
        "U.S.A.": "United States of America", "U.A.E.": "United Arab Emirates", "P.N.G.": "Papua New Guinea",
        "Cayman": "Cayman Islands", "Czech Rep.": "Czech Republic", "Falkland Isl": "Falkland Islands",
        "Turks and C.": "Turks and Caicos Islands",
    }  # fmt: skip


def test_every_captured_womens_name_is_a_nation_of_its_own(shared):
    names = (shared / "captures/cricinfo/rekeyed_team_names_women_statsguru.txt").read_text().splitlines()
    found = {name: nations.nation(name) for name in names}
    assert len(set(found.values()) & nations.NATIONS) == len(names) == 49
    hard = ("Denmk Women", "Sierra L Wmn", "CRC-W", "Vanuatu Wome", "Mal Women", "Mali Women", "SK Women")
    assert [found[name] for name in hard] == [
        "Denmark", "Sierra Leone", "Costa Rica", "Vanuatu", "Malaysia", "Mali", "South Korea",
    ]  # fmt: skip


def test_every_captured_alias_leads_to_its_nation_or_says_that_it_has_two(shared):
    for line in (shared / "captures/cricinfo/statsguru_team_aliases_2024-06.tsv").read_text().splitlines():
        name, _, aliases = line.partition("\t")
        assert nations.nation(name) in nations.NATIONS
        for alias in filter(None, aliases.split("|")):
            if alias in ("mal", "cam"):
                with pytest.raises(InputError, match=f"could be .*{name}"):
                    nations.nation(alias)
            else:
                assert nations.nation(alias) == nations.nation(name), alias


@given(st.sampled_from(sorted(nations.NATIONS - nations.UNRANKED)), st.sampled_from(["", " Women", " Wmn"]))
def test_a_cut_name_never_leads_to_another_nation(name, suffix):
    assert nations.likeliest_nation(f"{name}{suffix}"[: nations.CUT_LENGTH]) == name
