"""Rosters from a source, and files of moves and absences beside a source's lists."""

import json
from dataclasses import replace
from datetime import date, time, timedelta

import pytest

from ranking_core.demo import Reply
from ranking_core.jobs import clock
from ranking_core.jobs.operate.maintain import prune_replies
from ranking_core.store.database import Database
from tests.edge import import_files, read_status, reparse_replies, reporter_url, scrape_night, undo_import
from tests.sources.samples import FILES, written

TODAY = date(2025, 1, 15)
TEAM_OF = "select team, source from rankings.rosters where player_name = %(name)s and date = %(day)s"
LISTED = (
    "select date, status, return_date, source from rankings.absences where player_name = %(name)s order by 1"
)
BACK = date(2025, 1, 18)


@pytest.fixture
def settings(new_settings, mirror):
    return new_settings(mirror=mirror.url)


@pytest.fixture
def night(settings, mirror):
    def night(topic, days_later=0):
        mirror.today = TODAY + timedelta(days_later)
        return scrape_night(settings, topic, mirror.today)

    return night


@pytest.fixture
def put(settings, tmp_path, caplog):
    """Gives what the import says."""

    def put(*lines, settings=settings, **options):
        caplog.clear()
        import_files(settings, [written(tmp_path, "\n".join([*lines, ""]))], **options)
        return caplog.text

    return put


def with_bostons(mirror, change):
    def intercept(request, reply):
        if not request.path.endswith("/teams/2/roster"):
            return reply
        roster = json.loads(reply.body)
        return replace(reply, body=json.dumps(roster | {"athletes": change(roster["athletes"])}).encode())

    mirror.intercept = intercept


def test_only_a_roster_that_changes_is_stored_again(settings, mirror, night, database):
    sizes = "select date - %(day)s, count(*) from rankings.rosters group by date order by date"
    night("rosters")
    with_bostons(mirror, lambda athletes: [*athletes, {"id": "1", "displayName": "New Man"}])
    night("rosters", 1)
    with_bostons(mirror, lambda athletes: athletes[:3])
    summary = night("rosters", 2)
    assert (summary.read["rosters"], summary.changed["rosters"]) == (29 * 13, 0)
    assert "3 players of BOS, too few" in summary.notices[0]
    with Database(reporter_url(settings)) as reporter:
        assert reporter.rows(sizes, {"day": TODAY}) == [(0, 390), (1, 14)]
        assert reporter.rows("table rankings.absences") == []
    prune_replies(database)
    assert database.value("select count(*) from ingest.replies") == 31
    assert not reparse_replies(settings).changed.total()


@pytest.mark.parametrize(("status", "most_calls"), [(404, 2), (403, 1), (500, 8)])
def test_a_source_without_rosters_is_soon_left_alone(settings, mirror, night, rows, status, most_calls):
    calls = []
    mirror.intercept = lambda request, reply: (
        calls.append(request) or Reply(status) if "roster" in request.path else reply
    )
    assert f"espn rosters failed: HTTP {status}" in night("rosters").notices[0]
    assert len(calls) == most_calls
    assert rows(settings, "select * from rankings.problems where source is not null") == []
    assert "nba: rankings do without the rosters that espn did not give." in read_status(settings).notes
    mirror.intercept = lambda _request, reply: reply
    night("rosters", 1)
    assert rows(settings, "select is_standby, last_error, data_through from rankings.feeds") == [
        (False, None, TODAY + timedelta(1))
    ]


def test_a_team_that_is_playing_keeps_its_lists_and_a_files_row_stays_the_files(
    settings, night, put, database, monkeypatch
):
    put("date,home_team,away_team", f"{TODAY},BOS,NYK")
    put("date,team,player,status", f"{TODAY},BOS,Newcomer,out")
    database.execute("update facts.games set starts_at = game_date + time '19:00'")
    monkeypatch.setattr(clock, "MORNING", time(23, 45))
    night("injuries")
    night("rosters")
    assert database.value("select count(distinct team) from rankings.rosters") == 28
    undo_import(settings, "last")
    assert database.rows(LISTED, {"name": "Newcomer"}) == []


def test_a_file_moves_a_player_or_says_why_not(settings, night, put, rows):
    night("rosters")
    [(name,)] = rows(settings, "select min(player_name) from rankings.rosters where team = 'BOS'")
    move = ("date,team,player", f"{TODAY},NYK,{name}")
    assert "stay unless you add --override: 1" in put(*move)
    assert rows(settings, TEAM_OF, name=name, day=TODAY) == [("BOS", "espn")]
    put(*move, is_override=True)
    assert rows(settings, TEAM_OF, name=name, day=TODAY) == [("NYK", "import")]
    put("date,team,player", *(f"{TODAY},MIA,{letter}" for letter in "ABCDEFGH"), is_override=True)
    sizes = "select team, count(*) from rankings.rosters group by team having count(*) <> 13 order by team"
    assert rows(settings, sizes) == [("BOS", 12), ("MIA", 8), ("NYK", 14)]
    undo_import(settings, "last")
    undo_import(settings, "last")
    assert rows(settings, sizes) == []


@pytest.mark.parametrize("sources", [("espn", "import"), ("import", "espn")])
def test_one_row_adds_to_a_sources_report(settings, night, put, rows, sources):
    night("injuries")
    before = set(rows(settings, "select player_name, source from rankings.absences"))
    row = ("date,team,player,status,until", f"{TODAY},PHI,Newcomer,out,{BACK}")
    said = put(*row, settings=settings.replace(sources=sources))
    assert "match no one player in the box scores, and move no rating until they do: 1 (Newcomer)" in said
    assert "--override prevents that" in said
    after = set(rows(settings, "select player_name, source from rankings.absences"))
    assert after == before | {("Newcomer", "import")}


def test_an_override_holds_on_later_reports_until_the_return(settings, night, put, rows, database):
    for days_later in (0, 1, 3):
        night("injuries", days_later)
    [(name, team)] = database.rows(
        "select player_name, team from rankings.absences group by 1, 2 having count(*) = 3 order by 1 limit 1"
    )
    before, total = (
        rows(settings, LISTED, name=name),
        database.value("select count(*) from rankings.absences"),
    )
    row = ("date,team,player,status,until", f"{TODAY},{team},{name},out,{BACK}")
    assert "stay unless you add --override: 1" in put(*row)
    assert rows(settings, LISTED, name=name) == before
    put(*row, is_override=True)
    assert rows(settings, LISTED, name=name) == [
        (TODAY, "out", BACK, "import"),
        (TODAY + timedelta(1), "out", BACK, "import"),
        (BACK, "out", None, "espn"),
    ]
    assert database.value("select count(*) from rankings.absences") == total
    undo_import(settings, "last")
    assert rows(settings, LISTED, name=name) == before


def test_a_held_absence_ends_with_a_game_a_later_override_or_the_season(settings, tmp_path, put, database):
    def days(name):
        return [str(row.date) for row in database.rows(LISTED, {"name": name})]

    import_files(
        settings, [written(tmp_path, FILES[name], f"{name}.csv") for name in ("team_box", "player_box")]
    )
    header, reports = "date,team,player,status", ["2024-01-15", "2024-01-16", "2024-07-31", "2024-08-01"]
    put(header, *(f"{day},NYK,Other,out" for day in reports))
    season_ending = [f"2024-01-10,NYK,{name},out for season" for name in ("Sam O'Dell", "Long", "Mended")]
    put(header, *season_ending)
    database.execute("delete from results.changes")
    put(header, *season_ending, "2024-01-16,NYK,Mended,available", is_override=True)
    assert database.value("select min(affects_from) from results.changes") == date(2024, 1, 10)
    assert days("Sam O'Dell") == days("Mended") == ["2024-01-10", "2024-01-15"]
    assert days("Long") == ["2024-01-10", *reports[:3]]
