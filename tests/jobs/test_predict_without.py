import json
from datetime import date

import pytest

from ranking_core.errors import InputError
from tests.edge import import_files, predict_game
from tests.known_leagues import NBA

DAY = date(2019, 1, 15)
"""Denver was at home to Golden State, and Gary Harris was listed out."""


@pytest.fixture(scope="module")
def one_season(new_settings, shared):
    settings, files = (
        new_settings(),
        ("team_box/2018-19.csv.gz", "player_box/2018-19.csv.gz", "absences.csv.gz"),
    )
    import_files(settings, [shared / "data/nba" / file for file in files])
    return settings


@pytest.fixture(scope="module")
def predict(one_season):
    return lambda *without, **options: predict_game(
        one_season, NBA, "DEN", "GSW", without=without, as_of=DAY, **options
    )


def test_a_missing_star_costs_his_side_points_and_they_show_as_absences(predict):
    full, short = predict(), predict("Nikola Jokic")
    assert 2 < full["home_margin"] - short["home_margin"] < 8
    assert short["home_win_probability"] < full["home_win_probability"]
    for part in ("teams_points", "home_points", "rest_points"):
        assert short[part] == pytest.approx(full[part])


def test_spelling_and_repeats_make_no_difference(predict):
    assert (
        predict("nikola JOKIĆ", "Nikola Jokic")
        == predict("Nikola Jokic")
        == predict("Jokic")
        == predict("Nikola")
    )


def test_a_player_who_is_out_already_changes_nothing(predict):
    assert predict().items() <= predict("Gary Harris").items()


@pytest.mark.parametrize(
    ("name", "method", "message"),
    [
        ("Steph Curry", "power", "the nearest is Stephen Curry"),
        ("LeBron James", "power", "Neither team has a player named 'LeBron James'"),
        ("Curry:2019-01-15", "power", "the return must be after 2019-01-15"),
        ("Curry:2019-02-30", "power", "'2019-02-30' is not a date"),
        ("Stephen Curry", "elo", "Only basketball's power method knows who is playing"),
    ],
)
def test_what_cannot_be_supposed_is_refused(predict, name, method, message):
    with pytest.raises(InputError, match=message):
        predict(name, method=method)


def test_the_command_takes_several_players(one_season, predict, rankings):
    arguments = ["DEN", "GSW", "--as-of", DAY, "--without", "Stephen Curry", "--without", "Kevin Durant"]
    [row] = json.loads(rankings(one_season, "predict", *arguments, "--format", "json").stdout)
    assert row["home_margin"] > predict("Stephen Curry")["home_margin"] + 2


def test_a_player_who_changes_sides_counts_twice_and_can_then_be_out(predict):
    base, moved = predict(), predict(joining=["Durant:Nuggets"])
    assert moved["supposed"] == ["Kevin Durant moves from GSW to DEN"]
    assert moved["baseline_home_margin"] == base["home_margin"] < moved["home_margin"] - 3
    assert predict("Durant", joining=["Durant:DEN"])["home_margin"] < moved["home_margin"] - 1


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["Morris:DEN"], r"could be any of: .*Morris.* \(BOS\), .*Morris \(DEN\)"),
        (["Jokic:DEN"], "plays for DEN already"),
        (["Jokic"], "Write a move as PLAYER:TEAM"),
        (["Jokic:BOS", "Jokic:MIA"], "is given two teams"),
    ],
)
def test_a_move_that_cannot_be_meant_is_refused(predict, moves, message):
    with pytest.raises(InputError, match=message):
        predict(joining=moves)


def test_in_opening_week_a_move_counts_in_full_and_leaves_other_teams_alone(new_settings, shared):
    settings = new_settings()
    files = (
        "team_box/2017-18.csv.gz",
        "team_box/2018-19.csv.gz",
        "player_box/2017-18.csv.gz",
        "player_box/2018-19.csv.gz",
        "futures.csv",
    )
    import_files(settings, [shared / "data/nba" / file for file in files])

    def change(day, home, away, **question):
        row = predict_game(settings, NBA, home, away, as_of=date(2018, 10, day), **question)
        return row["home_margin"] - row["baseline_home_margin"]

    assert (
        change(16, "DEN", "UTA", joining=["Jokic:DET"])
        < 0.75 * change(16, "DEN", "UTA", without=["Jokic"])
        < 0
    )
    assert change(17, "ORL", "SAC", joining=["Jokic:DET"]) == pytest.approx(0, abs=0.05)
