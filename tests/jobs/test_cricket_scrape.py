"""Cricket from end to end: Cricinfo in the simulated world and the replay, and Cricsheet behind it."""

from datetime import date, timedelta
from zlib import crc32

import pytest

from ranking_core.demo import Reply, World, serve
from ranking_core.errors import SourceError
from ranking_core.jobs.ingest import feed_scraper
from ranking_core.leagues.cricket.nations import NATIONS
from ranking_core.sources.cricket.cricinfo.results import year_page
from ranking_core.store.admin import migrations
from ranking_core.store.database import Database
from ranking_core.urls import with_database
from tests.edge import (
    import_files,
    rate_span,
    read_status,
    report_new_nations,
    scrape_night,
    scrape_span,
    undo_import,
)
from tests.known_leagues import LEAGUES
from tests.service import listening_webhook
from tests.sources.samples import cricsheet_json, zipped

CRICKET = [league for league in LEAGUES.values() if league.sport == "cricket"]
TESTS = [LEAGUES["test-men"]]
WORLD = World()
TODAY = date(2025, 1, 15)
MATCHES = """
    select
        game_id, league, game_date, end_date, least(home_team, away_team), greatest(home_team, away_team),
        winner, result, margin, ground
    from rankings.games
    where league = any(%(leagues)s) and season between %(first)s and %(last)s
    order by game_id
"""
HOSTS = "select game_id, host from rankings.games where host is not null and league <> 'nba'"
TEAMS = "select home_team from rankings.games union select away_team from rankings.games"
PANEL = "site.web.api.espn.com"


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
    ids, hosts = {match[0] for match in scraped}, dict(rows(settings, HOSTS))
    assert {(game, host) for game, host in rows(history, HOSTS) if game in ids} <= hosts.items()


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
    assert 0 < mirror.calls[PANEL] < len(real) / 4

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


def respell(mirror, *pairs, on=""):
    """From now on, replies from addresses with `on` in them have each first name replaced by the second."""
    usual = mirror.intercept

    def intercept(request, reply):
        reply = usual(request, reply)
        for old, new in pairs if on in f"{request.host} {request.query}" else ():
            reply = Reply(reply.status, reply.body.replace(old.encode(), new.encode()))
        return reply

    mirror.intercept = intercept


def test_years_without_matches_are_no_failure(settings, mirror, rows):
    night(settings, mirror, date(2025, 1, 2), CRICKET)
    assert rows(settings, "select distinct source, last_error from rankings.feeds") == [("cricinfo", None)]
    assert rows(settings, "select count(distinct league), max(season) from rankings.games") == [(6, 2024)]
    assert {team for (team,) in rows(settings, TEAMS)} <= NATIONS


@pytest.mark.parametrize("year", ["2023", "2024"])
def test_a_team_is_its_id_however_one_page_spells_it(settings, mirror, rows, year):
    respell(mirror, (">India<", ">Bharat<"), on=year)
    mirror.intercept = refusing(PANEL, mirror.intercept)
    for each in (2024, 2023):
        with pytest.raises(SourceError, match="Could not scrape hosts"):
            scrape_span(settings, TESTS, date(each, 1, 1), date(each, 12, 31))
    real = [match for each in (2023, 2024) for match in WORLD.cricket_year("test-men", each)]
    assert set(rows(settings, "select game_id, winner from rankings.games")) >= {
        (match.game_id, match.winner) for match in real if match.end_date.year == match.game_date.year
    }
    assert ("Bharat",) not in rows(settings, TEAMS)


def refusing(host, usual):
    return lambda request, reply: Reply(403) if request.host == host else usual(request, reply)


@pytest.mark.parametrize("cut", ["Ind Gentleme", "Indonesia", "Mal"])
def test_espns_full_name_settles_a_cut_or_wrong_one(settings, mirror, rows, cut):
    respell(mirror, (">India<", f">{cut}<"))
    scrape_night(settings, "matches", TODAY, TESTS)
    rate_span(settings, TESTS[0], last=TODAY)
    scrape_night(settings, "hosts", TODAY, TESTS)
    rate_span(settings, TESTS[0], last=TODAY)
    for query in (TEAMS, "select team from rankings.history", "select winner from rankings.games"):
        assert {team for (team,) in rows(settings, query)} & {"India", cut} == {"India"}
    assert "new nation" not in "".join(read_status(settings.replace(today=TODAY)).notes)


def test_a_nation_that_is_really_new_is_loaded_and_shown(settings, mirror, rows, rankings):
    respell(mirror, (">Ireland<", ">Faroe Island<"), ("Ireland", "Faroe Islands"))
    assert not scrape_night(settings, "matches", TODAY, TESTS).notices
    assert scrape_night(settings, "hosts", TODAY, TESTS).notices == ["Faroe Islands is a new nation"]
    assert "Faroe Islands is a new nation" in rankings(settings, "status", status=1).stdout
    with listening_webhook() as webhook:
        for _ in range(2):
            report_new_nations(settings.replace(alert_url=webhook.url))
    assert [alert["title"] for alert in webhook.alerts] == ["Power rankings: Faroe Islands is a new nation"]


def test_without_espn_a_ground_named_for_its_city_is_still_placed(settings, mirror, rows):
    mirror.intercept = refusing(PANEL, mirror.intercept)
    with pytest.raises(SourceError, match="403"):
        night(settings, mirror, TODAY)
    hosts = dict(rows(settings, "select distinct ground, host from rankings.games"))
    assert (hosts["Melbourne"], hosts["Belfast"], hosts["Lord's"]) == ("Australia", "Ireland", None)
    assert mirror.calls[PANEL] == 2  # robots.txt, and one page.


def test_a_ground_that_espn_never_lists_costs_a_few_calls_once(settings, mirror, rows):
    respell(mirror, (f'"venue":{{"id":"{crc32(b"Galle")}"', '"place":{"id":"1"'), on=PANEL)
    night(settings, mirror, TODAY)
    [(grounds,)] = rows(settings, "select count(distinct ground) from rankings.games")
    unplaced = "select ground from rankings.games except select ground from facts.grounds"
    assert rows(settings, unplaced) == [("Galle",)]
    assert mirror.calls[PANEL] <= 1 + grounds + 4
    night(settings, mirror, TODAY)
    assert all(request.query["dates"] >= "20250112" for request in mirror.asked if request.host == PANEL)


def test_grounds_that_all_lack_a_country_are_a_failure_and_are_asked_for_again(
    settings, mirror, rows, monkeypatch
):
    monkeypatch.setattr(feed_scraper, "MOST_BLANK_PAGES_IN_A_ROW", 8)  # The simulated world has few grounds.
    usual = mirror.intercept
    respell(mirror, ('"country"', '"countryName"'), on=PANEL)
    with pytest.raises(SourceError, match="8 pages in a row are missing or tell nothing"):
        night(settings, mirror, TODAY)
    mirror.intercept = usual
    night(settings, mirror, TODAY)
    assert rows(settings, "select from rankings.games where host is null") == []


def emptying(year):
    empty = b'<html><table class="engineTable"><tr class="note"><td>No records found</td></tr></table></html>'
    return lambda request, reply: Reply(body=empty) if request.query.get("id") == year else reply


def test_a_year_that_loses_its_matches_is_a_failure(settings, mirror):
    night(settings, mirror, date(2025, 11, 1))
    mirror.intercept = emptying("2025")
    with pytest.raises(SourceError, match="lacks 55 of the 55 results that it once listed"):
        night(settings, mirror, date(2025, 11, 2))


def test_a_past_year_that_is_wrongly_empty_is_a_problem_and_is_asked_for_again(settings, mirror):
    def problems():
        return "\n".join(read_status(settings).problems)

    usual, mirror.intercept = mirror.intercept, emptying("2023")
    assert "odi-women has no match of 2023" in scrape_night(settings, "matches", TODAY).notices
    assert not scrape_night(settings, "matches", TODAY, reaches_back=True).notices
    assert "odi-women has no match of 2023." in problems()
    mirror.intercept = usual
    assert not scrape_night(settings, "matches", TODAY).notices
    assert "has no match" not in problems()


def test_one_league_alone_is_checked_for_empty_years_and_for_old_results(settings, mirror):
    def problems_on(day):
        mirror.today, alone = day, settings.replace(mirror=mirror.url, today=day, league_entries=("odi-men",))
        scrape_night(alone, "matches", leagues=alone.leagues)
        scrape_night(alone, "matches", leagues=alone.leagues, reaches_back=True)
        return "\n".join(read_status(alone).problems)

    mirror.intercept = emptying("2023")
    assert "odi-men has no match of 2023." in problems_on(TODAY)
    mirror.intercept = emptying("2026")
    problems_on(date(2025, 12, 31))
    assert " has no " not in problems_on(date(2026, 3, 1))
    assert "odi-men has no result after 2025-12" in problems_on(date(2026, 7, 1))


def test_a_file_can_remove_a_match_and_an_undo_brings_it_back(settings, mirror, rows, tmp_path, caplog):
    night(settings, mirror, TODAY)
    before = rows(settings, HOSTS + " order by 1")
    [match] = rows(
        settings,
        """select game_id, game_date, end_date, home_team, away_team
        from rankings.games where league = 'test-men' and host is not null order by game_id limit 1""",
    )
    header = "match_id,start_date,end_date,team_1,team_2,format,gender,winner,margin,status,host"
    (path := tmp_path / "no.csv").write_text(
        f"{header}\n{','.join(map(str, match))},Test,men,drawn,,Removed,England\n"
    )
    import_files(settings, [path])
    assert rows(settings, HOSTS + " order by 1") == before
    assert "stay unless you add --override: 1." in caplog.text
    assert not import_files(settings, [path], is_override=True).rejects
    assert {*before} - {*rows(settings, HOSTS)} == {(match[0], dict(before)[match[0]])}
    assert not rows(settings, "select from rankings.games where game_id = %(id)s", id=match[0])
    undo_import(settings, "last")
    assert rows(settings, HOSTS + " order by 1") == before


@pytest.mark.parametrize("place", [{"city": None, "venue": "Lord's, St John's Wood"}, {"city": "Marylebone"}])
def test_a_ground_that_espn_has_placed_serves_cricsheets_matches(settings, mirror, rows, place):
    respell(mirror, ('"country":"England"', '"city":"Marylebone","country":"England"'), on=PANEL)
    night(settings, mirror, TODAY)
    mirror.files = {"900001.json": cricsheet_json(**place)}
    scrape_night(settings.replace(sources=("cricsheet",)), "matches", TODAY, TESTS)
    assert dict(rows(settings, HOSTS))["900001"] == "England"


def test_an_upgrade_joins_a_nation_that_was_split(settings, database, mirror, rows):
    name = f"{database.connection.info.dbname}_old"
    database.execute(f"create database {name}")
    old_home = settings.replace(database_url=with_database(database.url, name))
    match = next(match for match in WORLD.cricket_year("test-men", 2023) if match.first_team == "England")
    with Database(old_home.database_url) as old:
        migrations.migrate(old, through="0008_operation")
        old.execute(
            """
            insert into facts.leagues values ('test-men', 'Tests', 'cricket', 'power');
            insert into facts.matches values (
                %(game_id)s, %(league)s, %(game_date)s, %(end_date)s, 'Engl', %(second_team)s, 'draw',
                null, null, null, %(ground)s, 'cricinfo'
            );
            insert into ingest.pages values ('matches', %(url)s, '2024-06-01')
            """,
            match._asdict() | {"url": year_page(LEAGUES["test-men"], 2023).url},
        )
    night(old_home, mirror, TODAY)
    assert {team for (team,) in rows(old_home, TEAMS)} <= NATIONS


def test_a_stand_in_is_named_with_what_it_lacks(settings, mirror):
    mirror.refusal = Reply(403)
    refusal, stand_in, _years_that_the_stub_lacks = scrape_night(settings, "matches", TODAY, TESTS).notices
    assert refusal.startswith("cricinfo matches failed: HTTP 403")
    assert stand_in.startswith("cricsheet stood in for cricinfo")
    assert "Afghanistan" in stand_in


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
    settings, counts = settings.replace(sources=("cricsheet",)), []
    for days in (0, 1, 6, 14):
        night(settings, mirror, TODAY + timedelta(days=days), leagues)
        counts.append(len(downloads(mirror)) - 1)
        assert downloads(mirror)[-1] == "recently_added_7_json.zip"
    assert counts == [archives, 0, 0, archives]
    assert mirror.calls.keys() == {"cricsheet.org"}
