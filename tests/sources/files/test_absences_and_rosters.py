"""Files of who is out and of who is on a team."""

import random

import pandas as pd
import pytest

from ranking_core.errors import InputError
from ranking_core.leagues.records import Absence, RosterSpot
from ranking_core.sources.basketball.absence_reasons import reason_of
from tests.sources.files.reading import contents_of, reasons_in, records_in
from tests.sources.samples import written

DAY = "2024-02-15"


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("injury", "Injury/Illness - Left Knee; Rest|Lower Leg|Ribs|sore back|Plantar fasciitis|Concussion"),
        ("injury", "Health and Safety|Return to Competition|Reconditioning|illness|Quadriceps"),
        ("rest", "Rest - knee|Load management|back-to-back, rest"),
        ("personal", "Personal Reasons|Not With Team|not_with_team|Not injury related - personal"),
        ("suspension", "League Suspension|Suspended|Ineligible To Play"),
        ("assignment", "G League - Two-Way|G-League|On assignment|two-way"),
        ("trade", "Trade Pending"),
        ("coach", "Coach's Decision|Head coach's decision"),
        (None, "|Undisclosed|Not Injury Related|Other|restricted|42"),
    ],
)
def test_a_reason_is_told_by_its_words(reason, texts):
    assert {text: reason_of(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), reason)


@pytest.mark.parametrize("heading", ["return_date", "Est. Return Date", "Until"])
def test_an_absence_has_a_reason_and_a_length(tmp_path, heading):
    path = written(
        tmp_path,
        f"""date,team,player,status,reason,{heading}
15/02/2024,PHI,A,Out,Left knee,02/04/2024
15/02/2024,PHI,B,Out,{"?" * 300},Season
15/02/2024,PHI,C,Out For Season,,
15/02/2024,PHI,D,Probable,Rest,TBD
15/02/2024,PHI,E,Out,,14/02/2024
15/02/2024,PHI,F,Out,,soon
15/02/2024,PHI,G,Day-To-Day,,15 Feb 2024
""",
    )
    assert records_in(path, of=Absence) == [
        Absence(DAY, "PHI", "A", "out", None, "injury", "2024-04-02"),
        Absence(DAY, "PHI", "B", "out", is_out_for_season=True),
        Absence(DAY, "PHI", "C", "out", is_out_for_season=True),
        Absence(DAY, "PHI", "D", "probable", None, "rest"),
        Absence(DAY, "PHI", "G", "day_to_day", return_date=DAY),
    ]
    assert reasons_in(path) == [
        f"sample.csv, row 6, column {heading}: the return on 2024-02-14 is before the row's date, {DAY}",
        f"sample.csv, row 7, column {heading}: 'soon' is not a date; write it as 2024-01-31",
    ]


@pytest.mark.parametrize(
    "times",
    [
        ("2024-02-14 17:30", "2024-02-15 05:30", "2024-02-15 13:30"),
        ("2/14/2024 5:30 PM", "2/15/2024 5:30 AM", "2/15/2024 1:30 PM"),
        ("2024-02-15T03:00Z", "2024-02-15T10:30Z", "2024-02-15T06:00-05:00"),
        ("45336.729", "45337.229", "45337.5625"),
        ("1:30", "5:30", "13:30"),
    ],
)
def test_a_teams_latest_report_wins_in_any_order(tmp_path, times):
    eve, morning, noon = (f"{time},{DAY}" for time in times)
    rows = [
        *(f"{eve},BOS,A,out", f"{eve},NYK,,not_submitted", f"{eve},MIA,M,out", f"{eve},DEN,N,out"),
        *(f"{morning},Boston Celtics,A,out", f"{morning},BOS,B,questionable", f"{morning},NYK,K,doubtful"),
        *(f"{noon},BOS,B,probable", f"{noon},DEN,,not_submitted"),
    ]
    for seed in range(3):
        random.Random(seed).shuffle(rows)
        path = written(tmp_path, "\n".join(["reported_at,date,team,player,status", *rows, ""]))
        assert sorted(record[1:4] for record in records_in(path)) == [
            ("BOS", "B", "probable"),
            ("MIA", "M", "out"),
            ("NYK", "K", "doubtful"),
        ]


def test_the_leagues_own_morning_reports_give_the_reference_lists(tmp_path, shared):
    reports = pd.read_csv(shared / "extra/nba/injury_reports_all.csv.gz")
    mornings = reports[reports["reported_at"] == reports["date"] + " 05:30"]
    frames = contents_of(
        written(tmp_path, mornings.sample(frac=1, random_state=0).to_csv(index=False))
    ).frames
    counts = frames[Absence]["status"].value_counts()
    expected = pd.read_csv(shared / "extra/nba/absences_0530.csv.gz")["status"].value_counts()
    assert counts.drop(["probable", "available"]).to_dict() == expected.to_dict()
    assert frames[Absence]["reason"].count() == mornings["reason"].count()


def test_a_list_under_other_headings_is_told_how_to_load(tmp_path):
    with pytest.raises(InputError, match=r"rosters.* add --column Name=player"):
        contents_of(written(tmp_path, f"Date,Team,Name\n{DAY},BOS,Al\n"))


def test_a_date_a_team_and_a_player_are_rosters(tmp_path):
    whole = "".join(f"{DAY},BOS,{name},G\n" for name in "ABCDEFGH")
    path = written(tmp_path, f"date,team,player,position\n{whole}")
    assert records_in(path) == [RosterSpot(DAY, "BOS", name) for name in "ABCDEFGH"]
    assert contents_of(path).notes == []
    [note] = contents_of(written(tmp_path, f"date,team,player\n{DAY},BOS,Al\n{DAY},NYK,Bo\n")).notes
    assert note.startswith("Read 2 rows as players who join a team, such as Al")
    assert note.endswith("If they are absences, undo this import and add a status column.")


@pytest.mark.parametrize(
    ("name", "more", "cells", "message"),
    [
        ("injuries.csv", "", [""], "its name speaks of absences"),
        ("who_is_out.csv", "", [""], "its name speaks of absences"),
        ("a.csv", "", ["", ""], "join a team again and again, as Al does BOS"),
        ("a.csv", ",reason", [",knee"], "that of absences but lacks status"),
        ("a.csv", ",until", [",2024-04-02"], "that of absences but lacks status"),
        ("a.csv", ",Designation", [",Day-To-Day"], "add --column Designation=status"),
        ("a.csv", ",Injury notes", [",knee"], "that of absences but lacks status"),
        ("a.csv", ",min,pts", [",30,12"], "lacks"),
    ],
)
def test_what_may_be_something_else_is_not_read_as_rosters(tmp_path, name, more, cells, message):
    rows = "".join(f"2024-02-1{day},BOS,Al{cell}\n" for day, cell in enumerate(cells))
    with pytest.raises(InputError, match=message):
        contents_of(written(tmp_path, f"date,team,player{more}\n{rows}", name))
