"""`--column`, and that a message's advice works when it is followed."""

import shlex

import pytest

from ranking_core.errors import InputError
from ranking_core.sources.files import find_files, parse_columns
from tests.sources.files.reading import contents_of, records_in
from tests.sources.samples import FILES, written


def complaint(path, columns=()):
    with pytest.raises(InputError) as raised:
        contents_of(path, columns=columns)
    return str(raised.value)


def options_in(message):
    words = shlex.split(message[message.rindex(" add --column") + 5 :])
    assert set(words[::2]) == {"--column"}
    return words[1::2]


@pytest.mark.parametrize(
    ("name", "nearest", "changes"),
    [
        ("games", "games", {"date,home_team,away_team": "Played on,Hosts,Guests"}),
        ("games", "games", {"home_score,away_score": "H Pts,V Pts"}),
        ("games", "games", {"home_score,away_score": "PTS,PTS"}),
        ("games", "games", {"away_score": "awy_score"}),
        ("games", "games", {"date,home_team,away_team": "Päivä,Koti,Vieras", "home_score,away_score": "x,y"}),
        (
            "lines",
            "closing lines",
            {"home_spread,total,home_moneyline,away_moneyline": "H Line,Over,H ML,A ML"},
        ),
        ("forecasts", "outside forecasts", {"home_win_probability": "p_home"}),
        ("futures", "futures", {"team,title_odds,win_total": "Franchise,To win the title,Wins O/U"}),
        ("absences", "absences", {"date,team,player,status": "Day,Club,Who's hurt,Designation"}),
        ("team_box", "a team game log", {"MATCHUP": "Game"}),
        ("player_box", "a player game log", {"PLAYER_ID": "personId"}),
        ("matches", "cricket matches", {"match_id,format": "id,match_type", "winner": "won_by"}),
    ],
)
def test_following_the_advice_loads_the_file(tmp_path, name, nearest, changes):
    text = FILES[name]
    for ours, theirs in changes.items():
        text = text.replace(ours, theirs, 1)
    path = written(tmp_path, text, "theirs.csv")
    message = complaint(path)
    assert f"the nearest is {nearest}," in message or f"that of {nearest} but" in message
    assert find_files([path], parse_columns(options_in(message))).files == [path]
    assert records_in(path, columns=options_in(message)) == records_in(written(tmp_path, FILES[name]))


def test_a_guess_at_the_home_side_says_that_it_is_one(tmp_path):
    path = written(tmp_path, "date,first,second,x,y\n2024-01-15,BOS,NYK,99,90\n")
    assert "nothing says which column is the home side's" in complaint(path)


@pytest.mark.parametrize("ending", ["Score\n2024-01-15,BOS,NYK,99-90", "Winner\n2024-01-15,BOS,NYK,BOS"])
def test_results_are_not_taken_for_a_schedule(tmp_path, ending):
    assert "the nearest is games, but row 1 lacks home_score, away_score" in complaint(
        written(tmp_path, f"Date,Home,Away,{ending}")
    )


def test_winners_and_losers_are_not_offered_as_home_and_away(tmp_path):
    path = written(tmp_path, "Date,Winner,Loser,Winner Pts,Loser Pts\n2024-01-15,BOS,NYK,99,90\n")
    assert "=home_" not in complaint(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Team 1,Team 2,Winner,Margin,Ground,Match Date\nIndia,Nepal,India,5 runs,Delhi,2021-01-05",
            "cricket matches",
        ),
        (
            "GAME_ID,PLAYER_ID,PLAYER_NAME,MIN,FGM,FGA,PTS\n22200477,7,Ana Bo,18,1,1,2",
            "lacks GAME_DATE, MATCHUP",
        ),
        ("Date,Rot,VH,Team,Final,Close,ML\n1018,501,V,Boston,117,216,135", "known format; name its columns"),
    ],
)
def test_a_file_that_no_option_can_load_is_offered_none(tmp_path, text, message):
    assert message in complaint(written(tmp_path, text))
    assert "what they seem" not in complaint(written(tmp_path, text))


def test_a_log_of_injuries_is_told_what_absences_need(tmp_path):
    rows = "2024-01-15,Knicks,,Ana Bo,sore knee\n2024-01-19,Knicks,Ana Bo,,returned to lineup\n"
    message = complaint(written(tmp_path, f"Date,Team,Acquired,Relinquished,Notes\n{rows}"))
    assert "the nearest is absences" in message
    assert "a row for each day that a player is listed" in message


def test_a_column_that_was_not_read_is_offered(tmp_path):
    path = written(tmp_path, FILES["team_box"].replace("TOV", "Turnover"), "theirs.csv")
    (note,) = contents_of(path).notes
    assert records_in(path, columns=options_in(note)) == records_in(written(tmp_path, FILES["team_box"]))


def test_the_users_word_beats_a_heading(tmp_path):
    path = written(tmp_path, "date,home,away,status,Local Day\n2024-01-16,BOS,NYK,sold out,2024-01-15\n")
    (game,) = records_in(path, columns=["local day=Date", "home=away_team", "3=home_team", "status=ignore"])
    assert (game.game_date, game.home_team, game.status) == ("2024-01-15", "NYK", "scheduled")


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (["date"], "write the file's heading and then ours"),
        (["date=home_scor"], "no format has a column 'home_scor'; the nearest is home_score"),
        (["a=date", "b=date"], "two headings for date"),
        (["Day=date"], "--column names 'Day', but the headings in row 1 are 'date', 'home_team', "),
        (["stage=player"], "that of games, which has no use for player"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, columns, message):
    assert message in complaint(written(tmp_path, FILES["games"]), columns)


def test_in_a_folder_only_unknown_files_are_skipped_for_lacking_the_heading(tmp_path):
    theirs = written(tmp_path, FILES["games"].replace("date", "When"), "theirs.csv")
    ours, readme = written(tmp_path, FILES["lines"], "ours.csv"), written(tmp_path, "Notes", "README")
    files, (skipped,) = find_files([tmp_path], {"When": "date"})
    assert (set(files), skipped.startswith(str(readme))) == ({theirs, ours}, True)
