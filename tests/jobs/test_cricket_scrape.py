"""Cricket from end to end: Cricinfo in the simulated world and the replay, and Cricsheet behind it."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from ranking_core.demo import Reply, World, serve
from ranking_core.errors import SourceError
from ranking_core.jobs.scrape import scrape_night, scrape_span
from ranking_core.leagues import LEAGUES
from tests.sources.samples import cricsheet_json, zipped

CRICKET = [league for league in LEAGUES.values() if league.sport == "cricket"]
TESTS = [LEAGUES["test-men"]]
WORLD = World()
TODAY = date(2025, 1, 15)
MATCHES = """
    select game_id, league, game_date, end_date, home_team, away_team, winner, result, margin, ground, host
    from rankings.games
    where league = any(%(leagues)s) and season between %(first)s and %(last)s
    order by game_id
"""


@pytest.fixture
def mirror():
    """With `asked`, the requests so far, and `files`, what Cricsheet has. It answers as `refusal` if set."""

    def intercept(request, reply):
        mirror.asked.append(request)
        if request.host == "cricsheet.org" and request.path.endswith(".zip"):
            return Reply(body=zipped(mirror.files))
        return mirror.refusal if mirror.refusal and "results" in request.path else reply

    with serve(TODAY, WORLD) as mirror:
        mirror.asked, mirror.files, mirror.refusal = [], {"900001.json": cricsheet_json()}, None
        mirror.intercept = intercept
        yield mirror


@pytest.fixture
def settings(new_settings, mirror):
    return new_settings(mirror=mirror.url)


def night(settings, mirror, day, leagues=TESTS):
    mirror.today, mirror.asked = day, []
    for topic in ("matches", "hosts"):
        scrape_night(settings, topic, day, leagues)


def downloads(mirror):
    return [request.path.rpartition("/")[2] for request in mirror.asked if request.path.endswith(".zip")]


@pytest.mark.parametrize(("leagues", "first", "last"), [(CRICKET, 2019, 2019), (TESTS, 1877, 1900)])
def test_the_replay_gives_exactly_the_matches_of_the_data(
    new_settings, replay, history, rows, leagues, first, last
):
    settings = new_settings(mirror=replay(date(2022, 12, 15)))
    scrape_span(settings, leagues, date(first, 1, 1), date(last, 12, 31))
    names = [league.name for league in leagues]
    scraped = rows(settings, MATCHES, leagues=list(LEAGUES), first=0, last=9999)
    assert scraped == rows(history, MATCHES, leagues=names, first=first, last=last)
    assert len(scraped) > 60


def test_a_first_night_reads_newest_first_and_the_next_only_what_can_change(settings, mirror, rows):
    night(settings, mirror, TODAY)
    years = [int(request.query["id"]) for request in mirror.asked if "id" in request.query]
    assert years == list(range(2025, 2025 - len(years), -1))
    real = [
        match for year in years for match in WORLD.cricket_year("test-men", year) if match.end_date < TODAY
    ]
    stored = rows(settings, "select game_id, end_date, result, winner, host from rankings.games")
    assert set(stored) == {(m.game_id, m.end_date, m.result, m.winner, m.host) for m in real}
    assert "draw" in {match.result for match in real}
    assert mirror.calls["core.espnuk.org"] < len(real) / 4

    night(settings, mirror, TODAY)
    assert [request.query["id"] for request in mirror.asked if "robots" not in request.path] == ["2025"]


def test_a_test_that_is_live_over_new_year_waits_and_then_arrives(settings, mirror, rows):
    matches = (match for year in range(2024, 1990, -1) for match in WORLD.cricket_year("test-men", year))
    match = next(match for match in matches if match.end_date.year > match.game_date.year)
    stored = f"select season, end_date from rankings.games where game_id = '{match.game_id}'"
    night(settings, mirror, match.end_date)
    assert rows(settings, stored) == rows(settings, "select * from rankings.rejects") == []
    night(settings, mirror, match.end_date + timedelta(days=1))
    assert rows(settings, stored) == [(match.game_date.year, match.end_date)]


def test_a_new_nation_is_added_and_another_spelling_is_not(settings, mirror, rows):
    def respell(_request, reply):
        return Reply(reply.status, reply.body.replace(b"England", b"Iceland").replace(b"India", b"IND"))

    mirror.intercept = respell
    scrape_span(settings, TESTS, date(2023, 1, 1), date(2024, 12, 31))
    teams = {
        team for pair in rows(settings, "select home_team, away_team from rankings.games") for team in pair
    }
    assert teams & {"Iceland", "England", "India", "IND"} == {"Iceland", "India"}


def test_a_changed_page_fails_loudly_and_loads_nothing(settings, mirror, rows):
    mirror.intercept = lambda _, reply: Reply(reply.status, reply.body.replace(b">Winner<", b">Result<"))
    with pytest.raises(SourceError, match=r"cricinfo: .*no table of results.*cricsheet: HTTP 404"):
        scrape_span(settings, TESTS, date(2024, 1, 1), date(2024, 12, 31))
    assert rows(settings, "select * from rankings.games") == []


def test_cricsheet_stands_in_and_one_match_from_two_sources_is_one(settings, mirror, rows):
    draw = next(match for match in WORLD.cricket_year("test-men", 2024) if match.result == "draw")
    teams = [draw.second_team, draw.first_team]
    as_won = {
        "teams": teams,
        "dates": [str(draw.game_date)],
        "outcome": {"winner": teams[0], "by": {"runs": 9}},
    }
    mirror.files, mirror.refusal = {f"{draw.game_id}.json": cricsheet_json(**as_won)}, Reply(403)
    stored = f"select source, result from rankings.games where game_id = '{draw.game_id}'"
    night(settings, mirror, TODAY)
    assert rows(settings, stored) == [("cricsheet", "runs")]
    assert (
        "HTTP 403"
        in rows(settings, "select last_error from rankings.freshness where source = 'cricinfo'")[0][0]
    )

    mirror.refusal = None
    night(settings, mirror, TODAY)
    assert (rows(settings, stored), downloads(mirror)) == ([("cricinfo", "draw")], [])
    differences = "select column_name, kept_value, other_source, other_value from rankings.disagreements"
    assert ("result", "draw", "cricsheet", "runs") in rows(settings, differences)

    count = rows(settings, "select count(*) from rankings.games")
    mirror.refusal = Reply(403)
    night(settings, mirror, TODAY)
    assert downloads(mirror)
    assert rows(settings, stored) == [("cricinfo", "draw")]
    assert rows(settings, "select count(*) from rankings.games") == count


@pytest.mark.parametrize(("leagues", "archives"), [(CRICKET, 3), (TESTS, 1)])
def test_the_full_archives_are_downloaded_again_only_after_a_gap(settings, mirror, leagues, archives):
    settings, counts = replace(settings, sources=("cricsheet",)), []
    for days in (0, 1, 6, 14):
        night(settings, mirror, TODAY + timedelta(days=days), leagues)
        counts.append(len(downloads(mirror)) - 1)
        assert downloads(mirror)[-1] == "recently_added_7_json.zip"
    assert counts == [archives, 0, 0, archives]
    assert mirror.calls.keys() == {"cricsheet.org"}
