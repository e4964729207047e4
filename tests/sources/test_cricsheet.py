import gzip
from datetime import date

import pytest

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import shipped
from ranking_core.leagues.records import Match, Reject
from ranking_core.sources.cricket import cricsheet
from ranking_core.sources.feed import Page
from tests.sources.files.reading import records_in
from tests.sources.samples import captured, cricsheet_json, written, zipped

EVERY_LEAGUE = list(shipped().values())
TESTS = shipped()["test-men"]
MEMBERS = {
    "900001.json": cricsheet_json(),
    "900002.json": cricsheet_json(team_type="club", match_type="T20"),
    "900003.json": cricsheet_json()[:-9],
    "README.txt": b"Credits",
    "__MACOSX/._900001.json": b"\0",
}
ASHES = Match(
    "900001", "test-men", "2021-12-30", "2022-01-03", "England", "Australia",
    "innings", "England", 25, None, "Sydney", "Australia",
)  # fmt: skip


@pytest.mark.parametrize(
    ("name", "league", "outcome", "host"),
    [
        ("1407719_awarded", "t20i-men", ("awarded", "Indonesia", None, None), "Indonesia"),
        ("1485504_test_innings", "test-men", ("innings", "Sri Lanka", 78, None), "Sri Lanka"),
        ("1523005_tie_super_over", "t20i-men", ("tie", None, None, None), "Thailand"),
        ("1528277_dls", "t20i-men", ("wickets", "New Zealand", None, 6), "Bangladesh"),
        ("1531169_wickets_women", "t20i-women", ("wickets", "Nepal", None, 8), "Rwanda"),
        ("1531682_runs", "t20i-men", ("runs", "Malta", 65, None), "Malta"),
        ("1533396_no_result", "t20i-men", ("no_result", None, None, None), "Guernsey"),
    ],
)
def test_captures(shared, name, league, outcome, host):
    match = cricsheet.read_match(f"{name}.json", captured(shared, f"cricsheet/{name}.json"), EVERY_LEAGUE)
    assert (match.game_id, match.league, match[6:10], match.host) == (name[:7], league, outcome, host)


def test_a_drawn_test_stays_drawn():
    match = cricsheet.read_match("900001.json", cricsheet_json(outcome={"result": "draw"}), EVERY_LEAGUE)
    assert (match.result, match.winner, match.end_date) == ("draw", None, date(2022, 1, 3))


@pytest.mark.parametrize("changes", [{"team_type": "club"}, {"match_type": "IT20"}, {"match_type": "MDM"}])
def test_only_official_internationals_count(changes):
    assert cricsheet.read_match("900001.json", cricsheet_json(**changes), EVERY_LEAGUE) is None


@pytest.mark.parametrize(
    ("changes", "host"),
    [
        ({"city": "Dubai", "event": {"name": "England tour of Australia"}}, "United Arab Emirates"),
        ({"city": None, "venue": "Kensington Oval, Bridgetown"}, "West Indies"),
        ({"city": "Hamilton", "teams": ["England", "Bermuda"]}, "Bermuda"),
        ({"city": "Hamilton"}, None),
        ({"city": "Bowral", "event": {"name": "England Women tour of Australia"}}, "Australia"),
    ],
)
def test_the_host_follows_from_the_city_or_else_the_tour(changes, host):
    assert cricsheet.read_match("900001.json", cricsheet_json(**changes), EVERY_LEAGUE).host == host


def test_a_zip_and_a_folder_give_the_same(tmp_path):
    for name, content in MEMBERS.items():
        written(tmp_path / "unpacked", content, name)
    match, reject = records_in(written(tmp_path, zipped(MEMBERS), "tests_json.ZIP"))
    assert match == ASHES
    assert reject.reason.startswith("900003.json: it is not a match in Cricsheet's JSON")
    assert records_in(tmp_path / "unpacked") == [match, reject]


def test_one_match_may_be_gzipped_or_begin_with_a_byte_order_mark(tmp_path):
    content = gzip.compress(b"\xef\xbb\xbf" + cricsheet_json())
    assert records_in(written(tmp_path, content, "900001 (1).json.gz")) == [ASHES]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ashes.json", cricsheet_json(), "its name must begin with Cricinfo's match id"),
        ("900001.json", cricsheet_json(dates=["01/02/2022"]), r"info\.dates\[0\]"),
        ("900001.json", b'{"a":' + b"[" * 100_000, "not a match in Cricsheet's JSON"),
        ("cut.zip", zipped(MEMBERS)[:200], "cut short, damaged or not a zip"),
        ("tables.zip", zipped({"lines.csv": b""}), "unpack any CSV files"),
    ],
    ids=["name", "date", "depth", "cut", "tables"],
)
def test_a_file_that_is_refused_says_why(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        records_in(written(tmp_path, content, name))


def test_a_week_may_hold_no_international_but_a_full_archive_must():
    clubs = zipped({"900002.json": MEMBERS["900002.json"]})
    today = date(2025, 1, 15)
    assert cricsheet.parse_matches(clubs, cricsheet.recent_page(today), TESTS) == []
    with pytest.raises(SourceError, match="no international"):
        cricsheet.parse_matches(clubs, Page(f"{cricsheet.DOWNLOADS}/tests_json.zip", today), TESTS)
    kinds = map(type, cricsheet.parse_matches(zipped(MEMBERS), cricsheet.recent_page(today), TESTS))
    assert list(kinds) == [Match, Reject]


@pytest.mark.parametrize("body", [b"<html>Just a moment</html>", zipped({"900001.json": b"{}"})], ids=len)
def test_a_reply_of_another_shape_fails(body):
    with pytest.raises(SourceError):
        cricsheet.parse_matches(body, cricsheet.recent_page(date(2025, 1, 15)), TESTS)
