"""What a table of games may say beyond teams and scores: status, place, time and prices."""

import pytest

from ranking_core.errors import InputError
from ranking_core.leagues.records import Game, Line
from tests.sources.files.reading import contents_of, reasons_in, records_in
from tests.sources.samples import written

GAMES = "date,home_team,away_team,home_score,away_score"


def read(folder, header, *rows, **options):
    return records_in(written(folder, "\n".join([header, *rows, ""])), **options)


def spreads(*cells, first_day=1, days_apart=1):
    return [f"2023-11-{first_day + n * days_apart:02},BOS,DET,{cell}" for n, cell in enumerate(cells)]


@pytest.mark.parametrize(
    ("cells", "meaning"),
    [
        ("99,90,Final/OT", ("final", 99)),
        ("99,90,", ("final", 99)),
        ("0,0,7:30 pm ET", ("scheduled", None)),
        ("50,48,3rd Qtr", ("scheduled", None)),
        ("0,0,PPD", ("postponed", None)),
        (",,STATUS_CANCELED", ("cancelled", None)),
        ("99,90,removed", ("removed", None)),
    ],
)
def test_a_status(tmp_path, cells, meaning):
    (game,) = read(tmp_path, f"{GAMES},status", f"2024-01-15,BOS,NYK,{cells}")
    assert (game.status, game.home_score) == meaning


@pytest.mark.parametrize(
    ("cells", "reason"),
    [(",,final", "has no scores"), ("99,90,postponed", "but has a score"), ("99,90,good", "is none of")],
)
def test_a_status_must_fit_the_scores(tmp_path, cells, reason):
    assert reason in reasons_in(written(tmp_path, f"{GAMES},status\n2024-01-15,BOS,NYK,{cells}\n"))[0]


def test_a_game_is_removed_without_its_scores_or_its_stage(tmp_path):
    (game,) = read(tmp_path, "date,home,away,status", "2024-04-25,BOS,NYK,removed")
    assert (game.game_id, game.status) == ("2024-04-25-BOS-NYK", "removed")


@pytest.mark.parametrize(
    ("day", "stage"), [("2024-03-28", "regular"), ("2021-02-01", "regular"), ("2024-06-06", "playoff")]
)
def test_the_calendar_gives_the_stage(tmp_path, day, stage):
    assert read(tmp_path, GAMES, f"{day},BOS,NYK,99,90")[0].stage == stage


def test_a_schedule_needs_no_scores(tmp_path):
    (game,) = read(tmp_path, "Match Number,Date,Venue,Home,Away,Result", "7,2024-01-15,Neutral,BOS,NYK,")
    assert (game.status, game.is_neutral, game.arena) == ("scheduled", True, None)


@pytest.mark.parametrize(
    ("heading", "times", "days"),
    [
        ("date", ("T00:00:00Z", "T01:30:00Z"), ["2022-12-01", "2022-12-01"]),
        ("date", ("T00:00:00Z", "T00:00:00Z"), ["2022-12-02", "2022-12-02"]),
        ("Date (UTC)", (" 00:00", " 17:00"), ["2022-12-01", "2022-12-02"]),
    ],
)
def test_a_tip_off_at_midnight(tmp_path, heading, times, days):
    rows = [f"2022-12-02{time},{teams}" for time, teams in zip(times, ("BOS,NYK", "DET,DAL"), strict=True)]
    assert [game.game_date for game in read(tmp_path, f"{heading},home,away", *rows)] == days


@pytest.mark.parametrize(("sign", "word"), [("", "never"), ("-", "always")])
def test_a_season_with_one_sign_is_refused_until_it_names_the_favourites(tmp_path, sign, word):
    rows = spreads(*(f"{sign}{points}.5" for points in range(5)))
    other_season = [row.replace("2023", "2022") for row in spreads("-3", "4", "-5")]
    with pytest.raises(InputError, match=f"row 5, column spread: in 2023-24, home is {word} favoured in 5"):
        read(tmp_path, "date,home,away,spread", *other_season, *rows)
    named = [f"{row},{who}" for row, who in zip(rows, ("home", "A", "Celtics", "det", "H"), strict=True)]
    lines = read(tmp_path, "date,home,away,spread,favourite", *named)
    assert [line.home_spread for line in lines] == [-0.5, 1.5, -2.5, 3.5, -4.5]


def test_one_night_or_the_moneylines_may_favour_every_home_team(tmp_path):
    assert len(read(tmp_path, "date,home,away,spread", *spreads(*["-4"] * 6, days_apart=0))) == 6
    assert len(read(tmp_path, "date,home,away,spread,home_ml,away_ml", *spreads(*["-4,-170,150"] * 6))) == 6


@pytest.mark.parametrize(
    ("more", "cells"),
    [(",home_ml,away_ml", ["4,-170,150", "4,-170,150", "-4,150,-170"]), ("", ["4", "4", "-4"])],
)
def test_spreads_with_the_other_sign_load_as_the_visitors(tmp_path, more, cells):
    header, rows = f"date,home,away,spread{more}", spreads(*cells) * 70
    with pytest.raises(InputError, match=r"the other way round, add --column spread=away_spread$"):
        read(tmp_path, header, *rows)
    lines = read(tmp_path, header, *rows, columns=["spread=away_spread"])
    assert [line.home_spread for line in lines[:3]] == [-4, -4, 4]


@pytest.mark.parametrize(("times", "offers_the_sign"), [(70, False), (2, True)])
def test_swapped_moneylines_are_not_blamed_on_the_spreads(tmp_path, times, offers_the_sign):
    header = "date,home,away,spread,home_ml,away_ml"
    rows = spreads("-4,150,-170", "-4,150,-170", "4,-170,150") * times
    with pytest.raises(
        InputError, match="add --column home_ml=away_moneyline --column away_ml=home_m"
    ) as error:
        read(tmp_path, header, *rows)
    assert ("spread=away_spread" in str(error.value)) == offers_the_sign
    line, *_ = read(tmp_path, header, *rows, columns=["home_ml=away_moneyline", "away_ml=home_moneyline"])
    assert (line.home_spread, line.home_moneyline) == (-4, -170)


@pytest.mark.parametrize(
    "columns", [[], ["1=date", "2=home_team", "3=away_team", "4=home_score", "5=away_score"]]
)
def test_a_file_without_a_header_does_not_lose_its_first_game(tmp_path, columns):
    with pytest.raises(InputError, match="row 1 is data already; add a row of headings"):
        read(tmp_path, *spreads("99,90", "101,95", "88,104"), columns=columns)


def test_decimal_odds(tmp_path):
    (line,) = read(tmp_path, "date,home,away,home_odds,away_odds", "2024-01-15,BOS,NYK,1.40,3.10")
    assert line[5:] == (None, None, -250, 210)


def test_the_sum_and_the_difference_of_the_scores_are_no_lines(tmp_path):
    records = read(tmp_path, f"{GAMES},total,spread", "2024-01-15,BOS,NYK,99,90,189,9")
    assert [type(record) for record in records] == [Game]


def test_a_line_loads_though_its_games_stage_is_in_doubt(tmp_path):
    path = written(tmp_path, f"{GAMES},home_spread\n2024-04-25,BOS,NYK,99,90,-3\n")
    assert [type(record) for record in records_in(path)] == [Line]
    assert "Their scores are left out" in contents_of(path).notes[0]
