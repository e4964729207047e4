"""Loading records: checks, the preferred source, hosts and who is who."""

from datetime import date, timedelta

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ranking_core.leagues.records import Absence, BoxScore, Future, Game, Host, Line, Match, PlayerBoxScore
from ranking_core.store.claims.imports import begin_import
from ranking_core.store.claims.origin import Origin
from ranking_core.store.facts.hosts import infer_hosts
from ranking_core.store.facts.loading import load
from ranking_core.store.frames import copy_frame, read_frame
from tests.known_leagues import NBA, WNBA

DAY = date(2024, 1, 15)
GAME = Game(f"{DAY}-BOS-NYK", 2024, DAY, "regular", "final", "BOS", "NYK", False, 110, 101)
BOX = BoxScore(GAME.game_id, "BOS", 240, 110, 40, 88, 14, 36, 16, 20, 9, 35, 25, 7, 5, 12, 18)
DIFFERENCES = "select column_name, kept_source, kept_value, other_value from rankings.disagreements"


@pytest.fixture
def put(database):
    def put(source, *records, league=NBA):
        kinds = {type(record) for record in records}
        frames = {kind: pd.DataFrame([r for r in records if type(r) is kind]) for kind in kinds}
        with database.transaction():
            import_id = (
                0 if source != "import" else begin_import(database, "f", league, repr(records), False)[0]
            )
            return load(
                database,
                league,
                frames,
                Origin(source, date(2025, 1, 1), import_id=import_id),
                ("espn", "bref", "import"),
            )

    return put


def game_on(day):
    return GAME._replace(game_id=f"{day}-BOS-NYK", game_date=day, season=day.year, home_score=110 + day.day)


def player(outside_id, name, team="BOS", day=DAY, made=5):
    stats = (30.0, 2 * made, made, 12, 0, 1, 0, 0, 1, 4, 3, 1, 0, 2, 2, 0)
    return PlayerBoxScore(f"{day}-BOS-NYK", team, outside_id, name, *stats)


def match(game_id, teams, ground, day=DAY, host=None):
    return Match(game_id, "odi-men", day, day, *teams.split("/"), "tie", None, None, None, ground, host)


def test_only_a_change_puts_results_out_of_date(put, database):
    marks = "select affects_from from results.changes where league = 'nba'"
    assert put("espn", GAME, BOX).changed == {"games": 1, "box_scores": 1}
    database.execute("delete from results.changes")
    assert put("espn", GAME, BOX, BOX).changed.total() == 0
    assert database.rows(marks) == []
    assert put("espn", GAME, BOX._replace(assists=26)).changed.total() == 1
    assert database.rows(marks) == [(DAY + timedelta(days=1),)]


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (BOX._replace(team="NYK", points=111), "failed the check that shots add up to the points"),
        (BOX._replace(team="NYK", assists=4), "failed the check that team totals are plausible"),
        (BOX._replace(team="NYK", points=None), "points is missing"),
        (BOX._replace(team="NYK", steals=10**12), "a number is far too large"),
        (BOX._replace(team="XYZ"), "failed the check that each team is one of nba"),
        (BOX._replace(game_id="2020-01-01-BOS-NYK"), "its game is not loaded"),
        (BOX._replace(assists=26), "a later row tells of the same thing, and differs"),
    ],
)
def test_a_bad_row_is_set_aside_once_with_its_reason(put, database, record, reason):
    for _ in range(2):
        put("espn", GAME, record, BOX)
    assert database.rows("select team, assists from rankings.box_scores") == [("BOS", 25)]
    (reject,) = database.rows("select reason, content from rankings.rejects")
    assert reject.reason.startswith(reason)
    assert record.game_id in reject.content


@pytest.mark.parametrize("order", [("espn", "import"), ("import", "espn")])
def test_the_preferred_source_wins_in_either_order_until_they_agree(put, database, order):
    games = {"espn": GAME, "import": GAME._replace(home_score=111)}
    for source in order:
        put(source, games[source])
    assert database.rows("select home_score, source from rankings.games") == [(110, "espn")]
    assert database.rows(DIFFERENCES) == [("home_score", "espn", "110", "111")]
    put(order[0], games[order[1]])
    assert database.rows(DIFFERENCES) == []


def test_a_result_or_a_closing_line_beats_a_preferred_source_that_is_behind(put, database):
    closing = Line(GAME.game_id, DAY, "BOS", "NYK", True, -7.5, 220, None, None)
    put("bref", GAME, closing)
    scheduled = GAME._replace(status="scheduled", home_score=None, away_score=None, espn_event_id="401")
    put("espn", scheduled, closing._replace(is_closing=False, home_spread=-6))
    assert database.rows("select home_score, espn_event_id from facts.games") == [(110, "401")]
    assert database.rows("select home_spread from rankings.lines") == [(-7.5,)]
    assert database.rows(DIFFERENCES) == []


def test_an_imported_win_total_survives_a_scraped_price(put, database):
    put("import", Future(DAY, "BOS", 400, 54.5))
    put("espn", Future(DAY, "BOS", 380))
    assert database.rows("select title_odds, win_total from rankings.futures") == [(380, 54.5)]


def test_a_report_replaces_the_last_one_but_files_add_up(put, database):
    listed = "select player_name from rankings.absences order by 1"
    for source, expected in [("import", [("A",), ("B",)]), ("espn", [("A",), ("B",), ("D",)])]:
        for name in "AB" if source == "import" else "CD":
            put(source, Absence(DAY, "BOS", name, "out"))
        assert database.rows(listed) == expected


def test_hosts_are_inferred_only_where_a_namesake_is_ruled_out(put, database):
    def hosts():
        with database.transaction():
            infer_hosts(database, [])
        return dict(database.rows("select game_id, host from rankings.games"))

    later = DAY + timedelta(days=99)
    put(
        "espn",
        match("1", "India/Nepal", "Hyderabad", host="India"),
        match("2", "Oman/Nepal", "Hyderabad", DAY + timedelta(days=3)),
        match("3", "Oman/Kenya", "Hyderabad", later),
        match("4", "Pakistan/India", "Hyderabad", date(1983, 1, 14)),
        match("5", "Pakistan/England", "Hyderabad", date(1978, 1, 2)),
    )
    assert hosts() == {"1": "India", "2": "India", "3": None, "4": "India", "5": None}
    put("espn", Host("5", "Pakistan"))
    assert hosts()["4"] is None


def test_one_player_under_several_ids_and_spellings_is_one(put, database):
    put("import", GAME, player("nba:1", "Luka Perić Jr."))
    for days, (source, name) in enumerate([("espn", "Luka Peric"), ("bref", "LUKA PERIĆ")], start=1):
        day = DAY + timedelta(days=days)
        put(source, game_on(day), player(f"{source}:7", name, "NYK", day))
    assert database.rows(
        "select count(*) as n, count(distinct player_id) from rankings.player_box_scores"
    ) == [(3, 1)]


def test_a_nickname_is_recognised_by_the_same_lines_in_the_same_games(put, database):
    days = [DAY + timedelta(days=n) for n in range(3)]
    put("import", *map(game_on, days), *(player("nba:1", "Nicolas Clay", day=day) for day in days))
    put("espn", *(player("espn:9", "Nic Clay", day=day) for day in days))
    assert database.value("select count(*) from facts.players") == 1


def test_two_players_with_one_name_are_two(put, database):
    put("import", GAME, player("nba:1", "Chris Lee"), player("nba:2", "Chris Lee", "NYK", made=7))
    before = database.rows("select team, player_id from rankings.player_box_scores order by 1")
    put("espn", player("espn:8", "Chris Lee", "NYK", made=7), player("espn:9", "Chris Lee"))
    assert database.rows("select team, player_id from rankings.player_box_scores order by 1") == before
    assert before[0].player_id != before[1].player_id
    put("espn", Absence(DAY, "NYK", "Chris Lee", "out"))
    assert database.value("select player_id from rankings.absences") == before[1].player_id


def test_a_son_is_not_his_father(put, database):
    old = date(2003, 1, 15)
    put("import", game_on(old), player("nba:1", "Gary Hale", day=old))
    put("espn", GAME, player("espn:2", "Gary Hale II"))
    assert database.value("select count(distinct player_id) from rankings.player_box_scores") == 2


def test_a_name_that_matches_nobody_is_listed_until_he_plays(put, database):
    unmatched = "select player_name from rankings.unmatched_players"
    put("import", Absence(DAY, "BOS", "P.J. Rookie", "out"))
    assert database.rows(unmatched) == [("P.J. Rookie",)]
    put("import", GAME, player("nba:3", "PJ Rookie"))
    assert database.rows(unmatched) == []


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "\\.", "\\N", "NULL"]) | st.text('a,"\\.\r\n\tć', max_size=6),
            st.floats(allow_nan=False, allow_infinity=False),
        ),
        min_size=1,
        max_size=5,
    )
)
def test_any_text_and_number_round_trip_through_copy(database, values):
    database.execute("drop table if exists trip; create temp table trip (name text, number float8)")
    copy_frame(database, "trip", pd.DataFrame(values, columns=["name", "number"]))
    assert list(read_frame(database, "select * from trip").itertuples(index=False)) == values


def test_two_leagues_that_share_codes_ids_and_dates_stay_apart(put, database):
    day = date(2021, 5, 14)
    for league, name in ((NBA, "Man"), (WNBA, "Woman")):
        game_id = league.game_id(day, "CHI", "IND")
        game = Game(game_id, 2021, day, "regular", "final", "CHI", "IND", False, 90, 80)
        line = player("espn:7", name, "CHI")._replace(game_id=game_id)
        records = (game, line, Future(day, "CHI", 500), Absence(day, "CHI", name, "out", "espn:7"))
        assert not put("espn", *records, league=league).rejects
    matched = """
        select league, b.player_name from rankings.absences as a
        inner join rankings.player_box_scores as b using (league, player_id) order by league
    """
    assert database.rows(matched) == [("nba", "Man"), ("wnba", "Woman")]
    assert database.column("select league from rankings.futures order by 1") == ["nba", "wnba"]


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ({"home_score": 180}, "scores are between 25 and 175"),
        ({"home_score": 80}, "a game has a winner"),
        ({"home_team": "SAC"}, "both teams played in wnba that season"),
        ({"home_team": "BOS"}, "each team is one of wnba"),
    ],
)
def test_a_game_is_held_to_its_own_leagues_limits(put, change, check):
    game = Game("g", 2021, date(2021, 5, 14), "regular", "final", "CHI", "IND", False, 90, 80)
    [reject] = put("espn", game._replace(**change), league=WNBA).rejects
    assert reject.reason == f"failed the check that {check}"
