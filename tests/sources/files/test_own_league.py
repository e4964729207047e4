"""A league of one's own needs only dates, teams and scores."""

import unicodedata

import pytest

from ranking_core.leagues.records import Game
from tests.sources.files.reading import contents_of, declared, reasons_in, records_in
from tests.sources.samples import written

HEADER = "date,home_team,away_team,home_score,away_score\n"
PLAYOFFS = (
    'sport = "basketball"\nteams = ["A", "B", "C", "D"]\n[[rules]]\nplayoff_teams = 2\nseries = ["H"]\n'
)
ROUND_ROBIN = HEADER + "".join(
    f"2024-03-0{1 + number // 2},{home},{away},1,0\n"
    for number, (home, away) in enumerate(["AB", "CD", "AC", "BD", "AD", "BC"])
)


@pytest.mark.parametrize(
    "header", [HEADER, "Date,HomeTeam,AwayTeam,FTHG,FTAG\n", "date,home,away,home_goals,away_goals\n"]
)
def test_a_draw_and_a_fixture(tmp_path, header):
    path = written(tmp_path, f"{header}2024-01-15,Ajax,PSV,0,0\n2024-01-22,psv,AJAX,,\n")
    assert records_in(path, declared(tmp_path)) == [
        Game("2024-01-15-ajax-psv-mine", 2024, "2024-01-15", "regular", "final", "Ajax", "PSV", False, 0, 0),
        Game("2024-01-22-ajax-psv-mine", 2024, "2024-01-22", "regular", "scheduled", "PSV", "Ajax", False),
    ]


@pytest.mark.parametrize("is_declared", [False, True])
def test_names_in_any_script_stay_as_written(tmp_path, is_declared):
    names = ["Крылья Советов", "ＦＣ東京", "الأهلي", "ลำปาง", "Atlético", "St. Mary’s", "1º de Agosto"]
    rows = "".join(f"2024-01-15,\u200f{unicodedata.normalize('NFD', name)} ,Us,1,0\n" for name in names)
    on = declared(tmp_path, f"teams = {[*names, 'Us']}" * is_declared)
    assert [game.home_team for game in records_in(written(tmp_path, HEADER + rows), on)] == names


def test_a_team_cannot_meet_itself_in_another_case(tmp_path):
    path = written(tmp_path, HEADER + "2024-01-15,Ajax,AJAX,1,0\n")
    assert reasons_in(path, declared(tmp_path))[0].endswith("Ajax is the home team too")


def test_a_second_meeting_in_a_day_needs_doubleheaders(tmp_path):
    path = written(tmp_path, HEADER + "2024-01-15,A,B,1,0\n2024-01-15,A,B,1,0\n2024-01-15,B,A,2,5\n")
    (reason,) = reasons_in(path, declared(tmp_path))
    assert "row 4, column date: row 2 has these teams" in reason
    assert "`doubleheaders = true` under [games]" in reason
    games = records_in(path, declared(tmp_path, "[games]\ndoubleheaders = true"))
    assert [game.game_id[11:] for game in games] == ["a-b-mine", "a-b-2-mine", "a-b-3-mine"]


def test_a_result_below_its_fixture_is_the_same_game(tmp_path):
    path = written(tmp_path, HEADER + "2024-01-15,A,B,,\n2024-01-15,A,B,1,0\n")
    assert [game.status for game in records_in(path, declared(tmp_path))] == ["final"]


def test_lines_and_each_forecaster_number_a_doubleheader_alike(tmp_path):
    on = declared(tmp_path, "[games]\ndoubleheaders = true")
    rows = "".join(f"2024-01-15,A,B,{name},0.5\n" for name in "xyx")
    forecasts = written(tmp_path, f"date,home,away,forecaster,home_win_probability\n{rows}")
    assert [row.game_id[11:] for row in records_in(forecasts, on)] == ["a-b-mine", "a-b-mine", "a-b-2-mine"]
    rows = "2024-01-15,A,B,-1.5,8.5,-150,130\n" * 2
    lines = written(tmp_path, f"date,home,away,home_spread,total,home_moneyline,away_moneyline\n{rows}")
    assert [line.game_id[11:] for line in records_in(lines, on)] == ["a-b-mine", "a-b-2-mine"]


def test_stage_and_neutral_may_be_given_for_some_rows(tmp_path):
    path = written(tmp_path, f"stage,neutral,{HEADER},,2024-01-15,A,B,1,0\nFinal,yes,2024-02-15,A,B,1,0\n")
    games = records_in(path, declared(tmp_path))
    assert [(game.stage, game.is_neutral) for game in games] == [("regular", False), ("playoff", True)]


def test_without_a_stage_the_games_after_a_whole_season_are_playoffs(tmp_path):
    path = written(tmp_path, ROUND_ROBIN + "2024-03-09,A,B,1,0\n")
    on = declared(tmp_path, PLAYOFFS + "games_per_team = 3")
    assert [game.stage for game in records_in(path, on)] == ["regular"] * 6 + ["playoff"]
    assert contents_of(path, on).notes == []


def test_without_a_stage_a_game_that_may_be_a_playoff_is_named(tmp_path):
    path = written(tmp_path, ROUND_ROBIN + "2024-03-09,A,B,1,0\n")
    (note,) = contents_of(path, declared(tmp_path, PLAYOFFS)).notes
    assert "1 games that may be playoff games count as regular, such as 2024-03-09-A-B-mine" in note
    game, reject = records_in(
        written(tmp_path, HEADER + "2024-01-15,BOS,NYK,99,90\n2024-04-25,BOS,NYK,99,90\n")
    )
    assert (game.game_date, game.stage) == ("2024-01-15", "regular")
    assert "row 3, column stage: this may be a playoff game; add the column" in reject.reason
