"""A row for one league never loads into another."""

import pytest

from ranking_core.errors import InputError
from ranking_core.leagues.records import Game, Line, Match
from tests.sources.files.reading import MORE_FILES, contents_of, declared, reasons_in, records_in
from tests.sources.samples import FILES, cricsheet_json, written, zipped

BOTH = "default,wnba"
GAMES = "date,home_team,away_team,stage,home_score,away_score\n"
LINES = "date,home_team,away_team,home_spread,total,home_moneyline,away_moneyline\n"
FORECASTS = "date,home_team,away_team,forecaster,home_win_probability\n"
MATCHES = FILES["matches"].splitlines(keepends=True)[0]
FOOTBALL = GAMES + "2024-01-15,Ajax,PSV,,1,1\n2024-01-15,AZ,Twente,,2,0\n2024-01-16,DEN,NEC,,0,3\n"


def match(first, second, host="", gender="men", number=1):
    return f"9000{number},T20I,{gender},2019-04-15,2019-04-15,{first},{second},{first},4 runs,,{host}\n"


@pytest.mark.parametrize(
    "text",
    [
        GAMES + "2022-07-15,PHX,DAL,regular,86,78\n",  # By the month.
        GAMES + "2018-05-18,PHX,DAL,regular,86,78\n",  # By the stage in that month.
        FORECASTS + "2022-05-18,SEA,CHI,oracle,0.5\n",  # By a name that the other league has dropped.
        "date,team,player,status\n2022-05-18,Aces,Ana,out\n",
        *(MORE_FILES[name] for name in ("results", "team_totals", "lineups")),
    ],
)
def test_a_file_loads_into_its_own_league_or_not_at_all(tmp_path, text):
    path = written(tmp_path, text)
    assert contents_of(path, BOTH).league.name == "wnba"
    with pytest.raises(InputError, match="a file of wnba, and wnba is off; add it to RANKINGS_LEAGUES"):
        contents_of(path)
    with pytest.raises(InputError, match="a file of wnba, not of nba; import it with --league wnba"):
        contents_of(path, BOTH, "nba")


@pytest.mark.parametrize(
    "row",
    [
        "2024-01-15,PHX,DAL,regular,110,101",
        "2024-05-24,MIN,DAL,playoff,108,109",
        "2005-01-15,SEA,PHX,regular,99,98",
        "2024-01-15,BSO,PHX,regular,110,101",
        "2024-07-15,BOS,NYK,regular,110,101",
    ],
)
def test_one_row_is_enough_even_with_a_slip(tmp_path, row):
    assert contents_of(written(tmp_path, f"{GAMES}{row}\n")).league.name == "nba"


@pytest.mark.parametrize("name", ["games", "team_box", "player_box", "lines", "futures", "forecasts"])
def test_naming_another_league_refuses_the_file(tmp_path, name):
    path = written(tmp_path, FILES[name])
    assert contents_of(path, BOTH).league.name == "nba"
    for named in ("wnba", "test-men"):
        with pytest.raises(InputError, match=f"a file of nba, not of {named}"):
            contents_of(path, BOTH, named)


def test_a_file_that_fits_two_leagues_needs_one_named(tmp_path):
    path = written(tmp_path, LINES + "2024-05-24,MIN,DAL,-5.5,207.5,,\n")
    with pytest.raises(InputError, match="may be of nba or wnba; say which with --league"):
        contents_of(path, BOTH)
    assert [line.game_id for line in records_in(path, BOTH, "wnba", Line)] == ["2024-05-24-DAL-MIN-wnba"]
    assert contents_of(path).notes == ["Read as nba, though it fits wnba too, which is off."]


@pytest.mark.parametrize(
    "text", [LINES + "2019-05-24,ATL,DAL,-9.5,160.5,,\n", FORECASTS + "2022-06-10,PHX,DAL,oracle,0.5\n"]
)
def test_a_league_that_is_off_and_likelier_needs_one_named_too(tmp_path, text):
    with pytest.raises(InputError, match=r"may be of nba or wnba \(which is off\)"):
        contents_of(written(tmp_path, text))
    assert contents_of(written(tmp_path, text), named="nba").league.name == "nba"


def test_two_leagues_mixed_without_a_column(tmp_path):
    winter = "".join(f"2022-01-{day},BOS,NYK,regular,110,101\n" for day in range(10, 20))
    summer = [f"2022-07-{day},PHX,DAL,regular,86,78\n" for day in range(10, 14)]
    assert reasons_in(written(tmp_path, GAMES + winter + summer[0])) == [
        "sample.csv, row 12, column home_team: the game looks like one of wnba, not of nba"
    ]
    with pytest.raises(InputError, match="mixes nba with 4 rows that look like wnba, such as row 12"):
        contents_of(written(tmp_path, GAMES + winter + "".join(summer)))


def test_a_league_column_picks_the_rows(tmp_path):
    rows = "".join(
        f"{league},2024-05-2{n},MIN,DAL,a,0.5\n" for n, league in enumerate(["NBA", "wnba", "G", ""])
    )
    path = written(tmp_path, f"League,{FORECASTS}{rows}")
    assert contents_of(path).notes == ["Left out 2 rows of other leagues: 1 of wnba, 1 of 'G'."]
    forecast, reject = records_in(path, BOTH, "wnba")
    assert forecast.game_id == "2024-05-21-DAL-MIN-wnba"
    assert reject.reason == "sample.csv, row 5, column League: the cell has no value"
    with pytest.raises(InputError, match="its column league names nba or wnba; say which"):
        contents_of(path, BOTH)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("WNBA,2024-01-15,PHX,DAL", "wnba is off"),
        ("G League,2024-01-15,PHX,DAL", "its column league names 'G League', not one of nba"),
        ("nba,2022-07-15,Aces,DAL", "a file of wnba, not of nba"),
    ],
)
def test_a_league_column_stops_a_file(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        contents_of(written(tmp_path, f"league,{FORECASTS}{row},a,0.5\n"))


@pytest.mark.parametrize("named", [None, "nba"])
def test_a_file_of_strangers_is_refused_whole(tmp_path, named):
    with pytest.raises(InputError, match="most of its teams, such as 'Ajax', 'AZ', 'PSV', are not of nba"):
        contents_of(written(tmp_path, FOOTBALL), named=named)


def test_a_league_that_takes_any_team_swallows_no_other(tmp_path):
    on = f"default,{declared(tmp_path)}"
    assert contents_of(written(tmp_path, FOOTBALL), on).league.name == "mine"
    assert contents_of(written(tmp_path, FILES["games"]), on).league.name == "nba"
    with pytest.raises(InputError, match=r"of nba, not of mine.* say so in a column league"):
        contents_of(written(tmp_path, FILES["games"]), on, "mine")
    with pytest.raises(InputError, match="wnba is off"):
        contents_of(written(tmp_path, MORE_FILES["results"]), on)
    stated = written(tmp_path, f"league,{GAMES}The mine cup,2024-01-15,Bulls,Hawks,,50,40\n")
    assert records_in(stated, on, of=Game)[0].home_team == "Bulls"
    hockey = written(tmp_path, GAMES + "2024-01-15,BOS,CHI,,3,2\n")
    with pytest.raises(InputError, match="may be of mine or nba"):
        contents_of(hockey, on)
    assert contents_of(hockey, on, "mine").league.name == "mine"


def test_of_two_leagues_of_ones_own_the_teams_decide_or_else_the_user(tmp_path):
    path, mine = written(tmp_path, FOOTBALL), declared(tmp_path)
    with pytest.raises(InputError, match="may be of mine or other; say which"):
        contents_of(path, f"{mine},{declared(tmp_path, name='other')}")
    dutch = declared(tmp_path, 'teams = ["Ajax", "PSV", "AZ", "Twente", "DEN", "NEC"]', "dutch")
    assert contents_of(path, f"{mine},{dutch}").league.name == "dutch"


def test_clubs_load_into_their_league_and_never_among_the_nations(tmp_path):
    path = written(tmp_path, MORE_FILES["clubs"])
    delhi, chennai = "Delhi Capitals", "Chennai Super Kings"
    first, second = records_in(path, "default,ipl")
    assert first == Match(
        "900011",
        "ipl",
        "2018-04-15",
        "2018-04-15",
        delhi,
        chennai,
        "runs",
        delhi,
        4,
        None,
        "Chennai",
        chennai,
    )
    assert (second.result, second.host) == ("tie", None)
    assert records_in(path, "default,ipl", "ipl") == [first, second]
    with pytest.raises(InputError, match="a file of ipl, and ipl is off"):
        contents_of(path)
    with pytest.raises(InputError, match="a file of ipl, not of t20i-men"):
        contents_of(path, named="t20i-men")
    with pytest.raises(InputError, match="a file of test-men, not of ipl"):
        contents_of(written(tmp_path, FILES["matches"]), "default,ipl", "ipl")


def test_a_womens_side_is_not_the_mens_club_of_its_name(tmp_path):
    path = written(tmp_path, MATCHES + match("Mumbai Indians", "Delhi Capitals", gender="women"))
    assert "ipl has the format t20i and the gender men" in reasons_in(path, "ipl")[0]


@pytest.mark.parametrize(
    ("teams", "reason"),
    [
        (("Chennai Super Kings", "India"), "'Chennai Super Kings' is a club of ipl, not a nation"),
        (("Sydney Sixers", "Ireland"), "'Sydney Sixers' looks like a club"),
        (("India A", "Nepal"), "'India A' looks like a club or a second team"),
        (("Surrey", "Somerset", "England"), "neither 'Surrey' nor 'Somerset' is a nation"),
    ],
)
def test_a_club_is_no_new_nation(tmp_path, teams, reason):
    new_nations = match("Latvia", "Nepal", number=2) + match("Iceland", "Ukraine", "Iceland", number=3)
    path = written(tmp_path, MATCHES + new_nations + match(*teams))
    assert [match.first_team for match in records_in(path, of=Match)] == ["Latvia", "Iceland"]
    assert reason in reasons_in(path)[0]
    with pytest.raises(InputError, match=r"row 2: .*declare a league of clubs"):
        contents_of(written(tmp_path, MATCHES + match(*teams)))


def test_a_league_column_parts_clubs_from_nations(tmp_path):
    path = written(tmp_path, f"league,{MATCHES}T20I men,{match('India', 'Nepal')}IPL,{match('CSK', 'MI')}")
    assert [match.league for match in records_in(path)] == ["t20i-men"]
    assert contents_of(path).notes == ["Left out 1 rows of other leagues: 1 of ipl."]
    assert [match.league for match in records_in(path, "default,ipl", "ipl")] == ["ipl"]
    with pytest.raises(InputError, match="names t20i-men or ipl; say which"):
        contents_of(path, "default,ipl")


def test_the_nations_matches_load_whichever_of_their_leagues_is_on(tmp_path):
    path = written(tmp_path, FILES["matches"])
    assert [match.league for match in records_in(path, "odi-men")] == ["test-men", "t20i-women"]
    assert [match.league for match in records_in(path, named="t20i-women")] == ["t20i-women"]
    with pytest.raises(InputError, match="test-men is off"):
        contents_of(path, "nba")


def test_cricsheets_club_matches_load_only_when_their_league_is_on(tmp_path):
    club = cricsheet_json(
        team_type="club",
        match_type="T20",
        teams=["Mumbai Indians", "Punjab Kings"],
        outcome={"result": "tie"},
        event={"name": "Indian Premier League"},
    )
    clubs = written(tmp_path, zipped({"900002.json": club}), "clubs.zip")
    assert [match.league for match in records_in(clubs, "default,ipl")] == ["ipl"]
    with pytest.raises(InputError, match="ipl is off; add it to RANKINGS_LEAGUES, as in default,ipl"):
        contents_of(clubs)
    mixed = written(tmp_path, zipped({"900001.json": cricsheet_json(), "900002.json": club}), "mixed.zip")
    assert [match.league for match in records_in(mixed, "odi-men")] == ["test-men"]
    assert contents_of(mixed).notes == ["Left out 1 matches of other leagues: 1 of ipl."]


def test_an_empty_cell_does_not_hide_the_clubs_league(tmp_path):
    path = written(tmp_path, MATCHES + match("", "CSK"))
    assert reasons_in(path, "default,ipl") == ["sample.csv, row 2, column team_1: the cell has no value"]
