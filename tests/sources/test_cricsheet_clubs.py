"""A league of clubs from Cricsheet, with the IPL as the example."""

from collections import Counter
from datetime import date

import pytest
from msgspec.structs import replace

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import default_leagues, shipped
from ranking_core.sources.cricket import cricsheet
from ranking_core.sources.feed import Page, ScrapeWindow
from tests.sources.samples import cricsheet_json, zipped

IPL = shipped()["ipl"]
TODAY = date(2023, 1, 1)
ARCHIVE = Page(f"{cricsheet.DOWNLOADS}/ipl_json.zip", TODAY)
EVENT = {"name": "Indian Premier League"}
INFO = {
    "team_type": "club",
    "match_type": "T20",
    "dates": ["2018-04-08"],
    "teams": ["Delhi Daredevils", "Kings XI Punjab"],
    "outcome": {"winner": "Kings XI Punjab", "by": {"wickets": 6}},
    "city": "Chandigarh",
    "event": EVENT,
}


def match_of(leagues=(IPL,), **changes):
    return cricsheet.read_match("900001.json", cricsheet_json(**INFO | changes), leagues)


def test_a_renamed_franchise_goes_by_its_name_of_today():
    assert match_of()[1:10] == (
        "ipl", date(2018, 4, 8), date(2018, 4, 8), "Delhi Capitals", "Punjab Kings",
        "wickets", "Punjab Kings", None, 6,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("changes", "host"),
    [
        ({}, "Punjab Kings"),
        ({"city": None, "venue": "Arun Jaitley Stadium, Delhi"}, "Delhi Capitals"),
        ({"city": "Mumbai"}, None),
        ({"dates": ["2021-04-18"]}, None),
        ({"event": EVENT | {"stage": "Qualifier 1"}}, None),
        ({"event": EVENT | {"stage": "Group B"}}, "Punjab Kings"),
    ],
)
def test_the_host_is_the_side_at_its_own_ground(changes, host):
    assert match_of(**changes).host == host


@pytest.mark.parametrize(
    "changes",
    [
        {"event": {"name": "Big Bash League"}},
        {"event": None},
        {"gender": "female"},
        {"team_type": "international"},
    ],
)
def test_a_league_of_clubs_takes_only_its_own_event(changes):
    assert match_of(**changes) is None


def test_a_weeks_download_is_shared_out_between_clubs_and_nations():
    assert match_of(default_leagues()) is None
    week = zipped({"900001.json": cricsheet_json(**INFO), "900002.json": cricsheet_json(match_type="T20")})
    for asked, found in [("ipl", "ipl"), ("test-men", "t20i-men")]:
        [match] = cricsheet.parse_matches(week, cricsheet.recent_page(TODAY), shipped()[asked])
        assert match.league == found


def test_a_club_that_is_not_declared_is_refused():
    with pytest.raises(InputError, match="unknown team 'Goa Gulls'"):
        match_of(teams=["Goa Gulls", "Kings XI Punjab"])


def test_each_league_asks_for_its_own_archive_once():
    def names(*leagues):
        pages = cricsheet.plan_matches(ScrapeWindow(TODAY, TODAY, TODAY, leagues))
        return [page.url.rpartition("/")[2].removesuffix("_json.zip") for page in pages]

    assert names(IPL) == ["ipl", "recently_added_7"]
    nations = [league for league in default_leagues() if league.has_nations]
    assert names(*nations) == ["tests", "odis", "t20s", "recently_added_7"]
    with pytest.raises(InputError, match=r"needs sources\.cricsheet\.event"):
        names(replace(IPL, name="eventless", sources={"cricsheet": {"topics": [], "archive": "a.zip"}}))


def test_the_real_archive(shared):
    matches = cricsheet.parse_matches((shared / "extra/cricket/ipl_json.zip").read_bytes(), ARCHIVE, IPL)
    assert Counter(match.result for match in matches) == {
        "wickets": 509,
        "runs": 423,
        "tie": 14,
        "no_result": 4,
    }
    assert {team for match in matches for team in match[4:6]} == set(IPL.teams)
    assert all(set(match[4:6]) <= IPL.teams_in(match.game_date.year).keys() for match in matches)
    assert all(match.host in (None, *match[4:6]) for match in matches)
    hosted = Counter(match.game_date.year for match in matches if match.host)
    assert [hosted[year] for year in (2009, 2019, 2020, 2021, 2022)] == [0, 56, 0, 0, 0]


def test_another_leagues_archive_fails(shared):
    with pytest.raises(SourceError, match="holds no match of the IPL"):
        cricsheet.parse_matches((shared / "extra/cricket/bbl_json.zip").read_bytes(), ARCHIVE, IPL)
