"""Files that others publish load as they are."""

from datetime import date, timedelta

import pytest

from ranking_core.errors import InputError
from ranking_core.leagues.records import (
    Absence,
    BoxScore,
    Game,
    Line,
    OutsideForecast,
    PlayerBoxScore,
    Reject,
)
from ranking_core.sources.basketball.sportsdataverse import box_scores, schedule
from ranking_core.sources.basketball.sportsdataverse.archive import box_address
from ranking_core.sources.feed import Page
from tests.sources.files.published import LOST, PUBLISHED, SCORER, STATS, WON
from tests.sources.files.reading import contents_of, declared, records_in
from tests.sources.samples import WNBA, written

GAME = "2024-01-15-BOS-NYK"
BOSTON = BoxScore(GAME, "BOS", 240, 110, 40, 88, 14, 36, 16, 20, 9, 35, 25, 7, 5, 12, 18)


def read(folder, text, of=object, on="default"):
    return records_in(written(folder, PUBLISHED.get(text, text)), on, of=of)


def notes(folder, text):
    return contents_of(written(folder, PUBLISHED.get(text, text))).notes


@pytest.mark.parametrize("name", PUBLISHED)
def test_each_gives_the_same_game(tmp_path, name):
    records = read(tmp_path, name)
    assert records[0][:10] == (GAME, 2024, "2024-01-15", "regular", "final", "BOS", "NYK", False, 110, 101)
    assert not [record for record in records if isinstance(record, Reject)]


def test_the_game_finders_other_leagues_and_seasons_are_counted(tmp_path):
    assert [box.team for box in read(tmp_path, "game_finder", BoxScore)] == ["BOS", "NYK"]
    assert notes(tmp_path, "game_finder") == [
        "Left out 1 rows of preseason and All-Star games.",
        "Left out 2 rows of other leagues: 1 of 'game ids 20...', 1 of 'game ids 15...'.",
        "Left out 1 rows from before 1996-97, the first_season of nba, such as row 7.",
    ]


def test_a_log_of_the_preseason_is_of_no_league(tmp_path):
    text = PUBLISHED["team_game_logs"].replace("0022300561", "0012300561")
    assert read(tmp_path, text, on="default,wnba") == []


def test_a_game_log_gives_a_league_that_has_no_ids_its_own_rows(tmp_path):
    rows = f"6,22023,1611661319,LVA,1022300050,2023-07-01,LVA vs. CON,W,200,{WON},9\n"
    path = written(tmp_path, PUBLISHED["game_finder"] + rows)
    assert [box.team for box in records_in(path, "default,wnba", "wnba", BoxScore)] == ["LV"]


@pytest.mark.parametrize(
    ("written_as", "minutes"), [("48.0", 240), ("53", 265), ("48:00", 240), ("265", 265)]
)
def test_a_teams_minutes_are_those_of_five_positions(tmp_path, written_as, minutes):
    text = PUBLISHED["team_game_logs"].replace("48.0", written_as)
    assert read(tmp_path, text, BoxScore) == [BOSTON._replace(minutes=minutes)]


@pytest.mark.parametrize(("column", "cell"), [("W_PCT", "0.8"), ("PLUS_MINUS", "8.6"), ("PLUS_MINUS", "-9")])
def test_one_teams_log_gives_no_game_without_a_sound_margin(tmp_path, column, cell):
    text = f"Team_ID,Game_ID,GAME_DATE,MATCHUP,WL,{column},MIN,{STATS}\n"
    text += f'1610612738,0022300561,"JAN 15, 2024",BOS vs. NYK,W,{cell},240,{WON}\n'
    assert read(tmp_path, text) == [BOSTON]
    assert "load only if the games are stored already" in notes(tmp_path, text)[0]


def test_the_matchup_and_the_calendar_stand_in_for_the_ids(tmp_path):
    text = f"GAME_DATE,MATCHUP,{STATS}\n2024-01-15,BOS vs. NYK,{WON}\n2024-01-15,NYK @ BOS,{LOST}\n"
    game, box, _ = read(tmp_path, text)
    assert (game.stage, game.away_score, box) == ("regular", 101, BOSTON._replace(minutes=None))


def test_one_players_log_has_neither_team_nor_name(tmp_path):
    text = f"SEASON_ID,Player_ID,Game_ID,GAME_DATE,MATCHUP,WL,MIN,{STATS},PLUS_MINUS\n"
    text += f'22023,77,0022300561,"Jan 15, 2024",NYK @ BOS,L,34,{SCORER},-4\n'
    assert read(tmp_path, text) == [
        PlayerBoxScore(GAME, "NYK", "nba:77", "Player 77", 34, 25, 9, 17, 3, 7, 4, 5, 1, 6, 5, 1, 0, 2, 3, -4)
    ]
    assert "no column PLAYER_NAME" in notes(tmp_path, text)[0]


@pytest.mark.parametrize("divider", ["Playoffs,,,,,,,,,,,", "Playoffs", ",".join(["Playoffs"] * 12)])
@pytest.mark.parametrize("second_heading", ["PTS", "PTS.1"])
def test_basketball_references_notes_and_divider_tell_the_stages(tmp_path, divider, second_heading):
    text = PUBLISHED["basketball_reference"].replace("Playoffs,,,,,,,,,,,", divider)
    games = read(tmp_path, text.replace("PTS,,", f"{second_heading},,"))
    assert [(game.stage, game.home_score, game.is_neutral, game.arena) for game in games] == [
        ("regular", 110, False, "The Garden"),
        ("regular", 98, True, "Far Hall"),
        ("play_in", 95, False, "Lake Hall"),
        ("playoff", None, False, "The Garden"),
    ]


def test_kaggles_ids_tell_teams_and_stages(tmp_path):
    _, play_in = read(tmp_path, "kaggle_games")
    assert (play_in.game_id, play_in.stage) == ("2024-04-17-MIA-PHI", "play_in")
    assert notes(tmp_path, "kaggle_history") == ["Left out 1 rows of preseason and All-Star games."]


@pytest.mark.parametrize("game_id", ["12345678", "310604005", "20240115"])
def test_other_ids_tell_nothing(tmp_path, game_id):
    (game,) = read(
        tmp_path, f"game_id,date,home,away,home_pts,away_pts\n{game_id},2024-05-15,BOS,NYK,99,90\n"
    )
    assert game.stage == "playoff"


def test_kaggles_odds_give_signed_lines_and_their_games(tmp_path):
    boston = Line(GAME, "2024-01-15", "BOS", "NYK", True, -6.5, 221.5, -260, 210)
    assert read(tmp_path, "kaggle_odds", Line) == [
        boston,
        Line("2024-04-16-GSW-SAC", "2024-04-16", "SAC", "GSW", True, 3.5, 224, None, None),
    ]
    assert read(tmp_path, "kaggle_odds", Game)[1].stage == "play_in"
    assert read(tmp_path, "kaggle_odds_by_team", Line) == [
        boston,
        Line("2024-01-16-GSW-LAL", "2024-01-16", "GSW", "LAL", True, 3, 230, 130, -150),
    ]


def test_the_elo_files_give_each_models_forecasts(tmp_path):
    assert [forecast[2:] for forecast in read(tmp_path, "elo", OutsideForecast)] == [
        ("BOS", "NYK", "fivethirtyeight_elo", 0.75),
        ("BOS", "DAL", "fivethirtyeight_elo", 0.65),
        ("BOS", "NYK", "fivethirtyeight_raptor", 0.7),
    ]
    assert read(tmp_path, "elo", Game)[1][3:5] == ("playoff", "scheduled")
    assert notes(tmp_path, "elo")[0].startswith("Left out 2 rows from before 1996-97")
    _, abroad, boston, _ = read(tmp_path, "all_elo")
    assert (abroad[5:10], boston[4:]) == (("CLE", "BKN", True, 99, 90), ("fivethirtyeight_elo", 0.75))
    assert notes(tmp_path, "all_elo")[0] == "Left out 1 rows of other leagues: 1 of 'ABA'."


def test_an_elo_file_with_each_game_from_both_sides_is_not_reversed(tmp_path):
    header = "date,neutral,playoff,team1,team2,elo_prob1,score1,score2,is_home\n"
    away, home = "2024-01-15,0,,NYK,BOS,0.25,101,110,0\n", "2024-01-15,0,,BOS,NYK,0.75,110,101,1\n"
    for rows in (away + home, away):
        game, forecast = read(tmp_path, header + rows)
        assert (game.home_team, game.home_score, forecast.home_win_probability) == ("BOS", 110, 0.75)
    faults = read(tmp_path, header + away + home.replace("110", "111"))
    assert [fault.reason.split(": ")[1] for fault in faults] == [
        "the two rows of this game have different scores"
    ] * 2


def test_a_file_of_early_seasons_only_is_refused(tmp_path):
    with pytest.raises(InputError, match="all its rows are from before 1996-97"):
        read(tmp_path, "date,home,away,home_pts,away_pts\n1986-01-15,BOS,NYK,99,90\n")


def test_sportsdataverses_schedule_and_team_box_scores(tmp_path):
    final, postponed = read(tmp_path, "espn_schedule")
    assert final[11:] == ("401000001", 1, "The Garden")
    assert (postponed.game_id, postponed.status) == ("2024-01-17-GSW-UTA", "postponed")
    assert read(tmp_path, "espn_team_box", BoxScore) == [BOSTON._replace(minutes=None)]
    few = PUBLISHED["espn_team_box"].replace(",110,25,", ",110,4,")
    assert read(tmp_path, few, BoxScore)[0].assists is None


def test_sportsdataverses_files_read_as_its_source_reads_them(shared):
    folder, last_day = shared / "captures/sportsdataverse/wnba", WNBA.last_day(2023)
    for kind, record in (("team_box", BoxScore), ("player_box", PlayerBoxScore)):
        path = folder / f"{kind}_2023.parquet"
        scraped = box_scores.parse(path.read_bytes(), Page(box_address(WNBA, kind, 2023), last_day), WNBA)
        assert set(records_in(path, "wnba", of=record)) == set(scraped)
    path = folder / "wnba_schedule_2023.parquet"
    scraped = schedule.parse(path.read_bytes(), Page("", last_day), WNBA)
    assert [game[3:10] for game in records_in(path, "wnba")] == [game[3:10] for game in scraped]


def test_an_injury_reports_last_word_counts(tmp_path):
    rows = ["Ana,Questionable", "Bo,Out", "Ana,Available", "Cy,Probable", "Cy,Doubtful", "Cy,Out"]
    text = "Game Date,Team,Player Name,Current Status\n" + "".join(f"2024-01-15,BOS,{row}\n" for row in rows)
    last_words = [("Bo", "out"), ("Ana", "available"), ("Cy", "out")]
    assert read(tmp_path, text) == [Absence("2024-01-15", "BOS", *word) for word in last_words]


def test_cities_take_no_file_from_a_league_of_ones_own(tmp_path):
    path = written(tmp_path, "date,home,away,home_pts,away_pts\n2024-01-15,Boston,Chicago,80,70\n")
    assert contents_of(path, f"default,{declared(tmp_path)}").league.name == "mine"
    assert records_in(path)[0].game_id == "2024-01-15-BOS-CHI"


def test_the_end_of_a_season_is_told_without_a_stage(tmp_path):
    codes = ["ATL", "BOS", "BKN", "CHA", "CHI", "CLE", "DAL", "DEN", "DET", "GSW", "HOU", "IND"]
    codes += ["LAC", "LAL", "MEM", "MIA", "MIL", "MIN", "NOP", "NYK", "OKC", "ORL"]
    pairs = list(zip(codes[::2], codes[1::2], strict=True))
    games = (
        [(0, pair) for pair in pairs]
        + [(2, pair) for pair in pairs[:6]]
        + [(n, pairs[0]) for n in (6, 8, 10)]
    )
    rows = "".join(f"{date(2024, 4, 14) + timedelta(n)},{home},{away},99,90\n" for n, (home, away) in games)
    stages = [game.stage for game in read(tmp_path, f"date,home,away,home_pts,away_pts\n{rows}")]
    assert stages == ["regular"] * 11 + ["play_in"] * 6 + ["playoff"] * 3
