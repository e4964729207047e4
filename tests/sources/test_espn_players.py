"""ESPN's injury report and rosters."""

import gzip
import json
from collections import Counter
from datetime import date

import pytest

from ranking_core.errors import SourceError
from ranking_core.leagues.records import Absence, RosterSpot
from ranking_core.sources.basketball.espn import injuries, rosters
from ranking_core.sources.feed import Page, ScrapeWindow
from tests.known_leagues import NBA, WNBA

DAY = date(2026, 1, 15)
LAKERS = Page("", DAY, {"team": "LAL"})


def listing(**changes):
    entry = {"status": "Day-To-Day", "date": "2026-01-14T20:00Z", "athlete": {"displayName": "Al Dale Jr."}}
    body = json.dumps({"injuries": [{"id": "2", "injuries": [entry | changes]}]})
    [absence] = injuries.parse(body.encode(), Page("", DAY), NBA)
    return absence


def roster(names="ABCDEFGH", team="13", league=46):
    athletes = [
        {"id": str(n), "uid": f"s:40~l:{league}~a:{n}", "displayName": s} for n, s in enumerate(names)
    ]
    return json.dumps({"team": {"id": team}, "athletes": athletes}).encode()


def test_a_listing_keeps_its_reason_and_length():
    details = {"type": "Knee", "returnDate": "2026-10-01", "fantasyStatus": {"abbreviation": "OFS"}}
    assert listing(status="Out", details=details) == Absence(
        DAY, "BOS", "Al Dale Jr.", "out", None, "injury", date(2026, 10, 1), True
    )
    assert listing(status="Out For Season")[3:] == ("out", None, None, None, True)
    assert listing(status="Suspension")[3:] == ("out", None, "suspension", None, False)
    assert listing(status="Probable").status == "probable"


@pytest.mark.parametrize("odd", ["soon", "2026-02-30", "0001-01-01T00:00+14:00x", "", None, 7, [], {}])
def test_an_odd_detail_does_not_cost_the_listing(odd):
    plain = Absence(DAY, "BOS", "Al Dale Jr.", "day_to_day")
    assert listing(details=dict.fromkeys(("type", "returnDate", "fantasyStatus"), odd)) == plain
    assert listing(details=odd, shortComment=odd) == plain
    assert listing(date=odd, shortComment="Dale is doubtful.") == plain


@pytest.mark.parametrize(
    ("comment", "status"),
    [
        ("Dale (knee) is questionable for Thursday's game.", "questionable"),
        ("Dale Jr. (rest) is listed as doubtful for Thursday.", "doubtful"),
        ("Al Dale (knee) has been upgraded from questionable to probable.", "probable"),
        ("The team said that Dale (hip) remains questionable, while Roe is probable.", "questionable"),
        ("Dale (knee) will start, since Roe (hip) is doubtful.", "day_to_day"),
        ("Bo Dale (knee) is doubtful.", "day_to_day"),
        ("Dale (knee) is no longer questionable.", "day_to_day"),
        ("Dale (knee) was listed as questionable, but played.", "day_to_day"),
        ("Dale (knee) is questionable to return to Wednesday's game.", "day_to_day"),
    ],
)
def test_a_comment_refines_day_to_day_only_where_it_is_plain(comment, status):
    assert listing(shortComment=comment).status == status


def test_an_old_comment_says_nothing_and_out_stays_out():
    comment = {"shortComment": "Dale (knee) is probable for Thursday's game."}
    assert listing(**comment, date="2026-01-13T05:00Z").status == "probable"
    assert listing(**comment, date="2026-01-13T04:59Z").status == "day_to_day"
    assert listing(**comment, status="Out").status == "out"


def test_the_captured_report_and_roster(shared):
    def capture(name):
        return gzip.decompress((shared / f"captures/espn_nba/{name}_20260523.json.gz").read_bytes())

    report = injuries.parse(capture("injuries"), Page("", date(2026, 5, 23)), NBA)
    assert Counter(row.status for row in report) == {"out": 123, "day_to_day": 4}
    assert Counter(row.reason for row in report) == {"injury": 124, "personal": 1, None: 2}
    assert sum(row.return_date == date(2026, 10, 1) for row in report) == 115
    assert sum(row.is_out_for_season for row in report) == 3
    spots = rosters.parse(capture("team_roster"), LAKERS, NBA)
    assert (len(spots), spots[0]) == (17, RosterSpot(DAY, "LAL", "Deandre Ayton", "espn:4278129"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (roster(team="2"), "the roster of BOS, not of LAL"),
        (roster(league=59), "league 59, not of the NBA"),
        (roster(""), "0 players of LAL"),
        (roster("ABCDEFGG"), "7 players of LAL"),
        (roster("ABCDEFGH "), "has no name"),
    ],
)
def test_a_roster_that_cannot_be_true_is_a_failure(body, message):
    with pytest.raises(SourceError, match=message):
        rosters.parse(body, LAKERS, NBA)


@pytest.mark.parametrize(("league", "teams"), [(NBA, 30), (WNBA, 12)])
def test_each_of_the_seasons_teams_is_asked_for_in_the_off_season_too(league, teams):
    for day in (date(2023, 1, 15), date(2023, 8, 15)):
        pages = rosters.plan(ScrapeWindow(day, day, day, (league,)))
        assert len({page.url for page in pages}) == teams
        assert all(f"/{league.name}/teams/" in page.url for page in pages)
