"""Plain team box scores and sportsdataverse's lineups, and that no file contradicts another."""

from collections import Counter

import pytest

from ranking_core.leagues import shipped
from ranking_core.leagues.records import BoxScore, Game, PlayerBoxScore, Reject
from ranking_core.sources.files import find_files
from tests.sources.files.reading import MORE_FILES, contents_of, reasons_in, records_in
from tests.sources.samples import written

LINEUPS, TOTALS = MORE_FILES["lineups"], MORE_FILES["team_totals"]
GAME = "2021-06-13-CON-SEA-wnba"


def read(folder, text, of=object):
    return records_in(written(folder, text), "wnba", of=of)


def test_results_with_flags_and_former_names(tmp_path):
    assert [game[3:8] for game in read(tmp_path, MORE_FILES["results"])] == [
        ("regular", "final", "LV", "SAC", True),
        ("playoff", "final", "LA", "PHX", False),
    ]


def test_team_totals_give_their_game(tmp_path):
    game, home, _ = read(tmp_path, TOTALS)
    assert game[1:10] == (2022, "2022-06-18", "regular", "final", "SEA", "DAL", False, 80, 70)
    assert home == BoxScore(game.game_id, "SEA", None, 80, 30, 64, 10, 24, 10, 12, 3, 29, 16, 5, 4, 8, 20)


def test_team_totals_give_no_game_whose_stage_is_in_doubt(tmp_path):
    path = written(tmp_path, TOTALS.replace("06-18", "09-04"))
    assert [type(record) for record in records_in(path, "wnba")] == [BoxScore, BoxScore]
    assert "load only if the games are stored already" in contents_of(path, "wnba").notes[0]


def test_two_home_teams_make_no_game(tmp_path):
    path = written(tmp_path, TOTALS.replace("SEA,0", "SEA,1"))
    assert [reason.split(": ")[1] for reason in reasons_in(path, "wnba")] == ["both teams are at home"] * 2


def test_lineups_give_the_game_and_its_totals_without_those_who_sat_out(tmp_path):
    game, home, _, *players = read(tmp_path, LINEUPS)
    assert game == Game(
        GAME, 2021, "2021-06-13", "regular", "final", "SEA", "CON", False, 79, 57, overtimes=0
    )
    assert home == BoxScore(GAME, "SEA", 200, 79, 30, 61, 9, 17, 10, 11, 7, 27, 17, 5, 3, 11, 15)
    assert [(line.outside_id, line.player_name, line.plus_minus) for line in players] == [
        ("espn:1", "Ana Núñez", 22),
        ("espn:2", "Bea Ode", None),
        ("espn:4", "Cy Park", -22),
    ]


def test_the_players_minutes_tell_of_overtime(tmp_path):
    game, home, *_ = read(tmp_path, LINEUPS.replace(",101,", ",124,").replace(",200,", ",226,"))
    assert (game.overtimes, home.minutes) == (1, 225)


@pytest.mark.parametrize(
    ("name", "day"), [("lineups", "2021-06-13"), ("team_totals", "2022-06-18"), ("results", "1999-06-21")]
)
def test_a_cup_final_is_known_by_its_day(tmp_path, name, day):
    text = MORE_FILES[name].replace(day, "2021-08-12").replace("Utah Starzz,SAC,1", "SEA,CON,0")
    game = read(tmp_path, text)[0]
    assert (game.stage, game.is_neutral) == ("cup_final", True)


def test_all_star_games_the_preseason_and_a_second_listing_are_left_out(tmp_path):
    rows = LINEUPS.split("\n", 1)[1]
    all_stars = rows.replace(",14,Seattle Storm", ",98,EAST").replace(",18,Connecticut Sun", ",99,WEST")
    preseason = rows.replace("401,2,2021-06-13", "399,1,2021-05-03")
    poorer = "".join(rows.replace("401,", "402,").splitlines(keepends=True)[1:])
    assert read(tmp_path, LINEUPS + all_stars + preseason + poorer) == read(tmp_path, LINEUPS)


def test_a_lineup_that_lacks_a_scorer_gives_only_its_game(tmp_path):
    path = written(tmp_path, LINEUPS.replace(",100,39,", ",100,30,"))
    game, box, line = records_in(path, "wnba")
    assert (game.home_score, box.team, line.team) == (79, "CON", "CON")
    assert "such as SEA on 2021-06-13" in contents_of(path, "wnba").notes[0]


def test_rows_that_differ_on_the_score_are_set_aside(tmp_path):
    records = read(tmp_path, LINEUPS.replace("Storm,79", "Storm,78"))
    assert [type(record) for record in records] == [Reject] * 3


def test_the_same_ids_are_other_teams_in_another_league(tmp_path):
    text = LINEUPS.replace("Seattle Storm", "Miami Heat").replace("Connecticut Sun", "New York Knicks")
    path = written(tmp_path, text.replace("2021-06-13", "2021-01-13"))
    assert {line.team for line in records_in(path, "nba,wnba", of=PlayerBoxScore)} == {"MIA", "NYK"}


def test_the_real_files_agree_with_each_other_and_with_the_rules(shared):
    told = set()
    for path in find_files([shared / "extra/wnba"]).files:
        league, frames, _ = contents_of(path, "default,wnba")
        assert (league.name, len(frames[Reject])) == ("wnba", 0)
        if Game in frames:
            told |= set(frames[Game][list(Game._fields[:10])].itertuples(index=False))
    assert len(told) == len({game.game_id for game in told})
    counts = Counter((game.season, game.stage) for game in told)
    for season in range(1997, 2024):
        form = shipped()["wnba"].season_format(season)
        assert counts[season, "regular"] == len(form.teams) * form.rules.games_per_team // 2
        assert counts[season, "cup_final"] == form.rules.has_cup
