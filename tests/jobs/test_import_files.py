import re
import shlex
from pathlib import Path

import pytest

from ranking_core.errors import InputError
from ranking_core.leagues import shipped
from ranking_core.store.facts import loading
from tests.edge import import_files
from tests.rows import all_rows
from tests.sources.files.reading import MORE_FILES, declared
from tests.sources.samples import FILES, cricsheet_json, written, zipped

DOC = Path(__file__).parents[2] / "docs/importing.md"


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        written(tmp_path, text, f"{name}.csv")
    return tmp_path


def test_a_folder_loads_in_the_order_that_its_files_need_and_only_once(settings, database, folder, caplog):
    written(folder, "Not a table", "notes/README.md")
    written(folder, cricsheet_json(), "cricsheet/900003.json")
    written(folder, zipped({"900004.json": cricsheet_json()}), "cricsheet/more.zip")
    with caplog.at_level("INFO"):
        tally = import_files(settings, [folder])
    assert tally.changed == {
        "games": 3, "box_scores": 4, "player_box_scores": 2, "lines": 2, "futures": 2, "absences": 2,
        "outside_forecasts": 1, "matches": 4, "hosts": 3,
    }  # fmt: skip
    assert "README.md: it has no header of a known format" in caplog.text
    before = all_rows(database)
    assert import_files(settings, [folder]).changed.total() == 0
    assert all_rows(database) | {"ingest.imports": []} == before | {"ingest.imports": []}
    assert database.value("select count(*) from rankings.imports") == len(before["ingest.imports"])


def test_a_broken_file_is_reported_and_the_others_load(settings, folder, rows):
    written(folder, "date,team,status\n", "absences.csv")
    written(folder, FILES["lines"].replace("BOS", "BSO"), "lines.csv")
    with pytest.raises(InputError) as raised:
        import_files(settings, [folder])
    assert "absences.csv: row 1: the header is that of absences but lacks player" in str(raised.value)
    assert "lines.csv, row 2, column home_team: unknown team 'BSO'; the nearest is BOS" in str(raised.value)
    assert rows(settings, "select game_id from rankings.lines") == [("2024-05-02-BKN-GSW",)]
    assert rows(settings, "select count(*) from rankings.rejects where content like '%%BSO%%'") == [(1,)]


def test_a_row_that_fails_a_check_is_named_by_file_and_row(settings, folder):
    written(folder, FILES["lines"].replace("-12.5", "-110"), "lines.csv")
    (reject,) = import_files(settings, [folder / "lines.csv"]).rejects
    assert reject.reason == "lines.csv, row 2: failed the check that the spread is at most 35 points"


def test_lines_dated_in_utc_get_a_warning(settings, folder, caplog):
    written(folder, FILES["lines"].replace("2024-01-15", "2024-01-16"), "lines.csv")
    import_files(settings, [folder / "lines.csv", folder / "team_box.csv"])
    assert "1 stored lines fit no game and are not used, such as 2024-01-16-BOS-NYK" in caplog.text


def test_players_without_their_games_are_an_error_that_says_what_to_do(settings, folder):
    with pytest.raises(InputError, match="import the games or the team box scores first"):
        import_files(settings, [folder / "player_box.csv"])


def test_a_file_loads_whole_or_not_at_all(settings, folder, rows, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(loading, "save_rejects", interrupt)
    with pytest.raises(KeyboardInterrupt):
        import_files(settings, [folder / "team_box.csv"])
    assert rows(settings, "select * from rankings.games") == []


@pytest.mark.parametrize(("name", "message"), [("missing.csv", "no such file"), ("", "holds no file")])
def test_a_wrong_path_is_refused(settings, tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        import_files(settings, [tmp_path / name])


def test_the_reference_data_loads_without_a_reject(history, rows):
    counts = {"games": 34_788 + 10_121, "box_scores": 69_574, "player_box_scores": 228_207, "rejects": 0}
    for relation, count in counts.items():
        assert rows(history, f"select count(*) from rankings.{relation}") == [(count,)]
    matched = "select avg((player_id is not null)::int) from rankings.absences"
    assert rows(history, matched)[0][0] > 0.985


def test_a_large_import_leaves_statistics_for_the_planner(history, rows):
    analysed = rows(history, "select relname from pg_stat_user_tables where last_analyze is not null")
    assert {("games",), ("matches",), ("player_names",)} <= set(analysed)


def test_the_documented_examples_import(settings, rankings, tmp_path, monkeypatch):
    text = DOC.read_text()
    written(tmp_path, re.search(r"```csv\n(.*?)```", text, re.DOTALL)[1], "schedule.csv")
    written(tmp_path, FILES["team_box"], "history/2023-24.csv")
    written(tmp_path, zipped({"900001.json": cricsheet_json()}), "tests_json.zip")
    monkeypatch.chdir(tmp_path)
    (command,) = re.findall(r"^rankings (import .*)", text, re.MULTILINE)
    assert "Imported 4 games" in rankings(settings, *shlex.split(command)).stdout


def test_a_ground_named_in_one_file_gives_its_host_to_another(settings, rows, tmp_path):
    header = "match_id,format,gender,start_date,end_date,team_1,team_2,winner,margin,ground,host\n"
    for number, host in ((1, ""), (2, "India")):
        row = f"{number},ODI,men,202{number}-01-05,202{number}-01-05,Nepal,India,India,5 runs,Delhi,{host}"
        (tmp_path / f"{number}.csv").write_text(header + row)
    import_files(settings, [tmp_path])
    assert rows(settings, "select host, home_team from rankings.games") == [("India", "India")] * 2


def test_each_file_of_a_folder_goes_to_its_own_league_or_is_refused(settings, folder, rows):
    for name in ("results", "team_totals", "clubs"):
        written(folder, MORE_FILES[name], f"{name}.csv")
    by_league = "select league, count(*) from rankings.games group by league order by league"
    with pytest.raises(InputError, match=r"(?s)results\.csv: .* wnba is off.*clubs\.csv: .* ipl is off"):
        import_files(settings, [folder])
    usual = [("nba", 3), ("t20i-women", 1), ("test-men", 1)]
    assert rows(settings, by_league) == usual
    settings = settings.replace(league_entries=("default", "wnba", "ipl"))
    assert import_files(settings, [folder]).rejects == []
    assert rows(settings, by_league) == [("ipl", 2), *usual, ("wnba", 3)]
    assert import_files(settings, [folder]).changed.total() == 0


@pytest.mark.parametrize("order", [1, -1])
def test_a_cup_final_stays_one_in_either_order_of_files(settings, tmp_path, rows, order):
    settings = settings.replace(league_entries=("wnba",))
    games = FILES["games"].splitlines()[0] + "\n2021-08-12,SEA,CON,cup_final,79,57\n"
    for text in [games, MORE_FILES["lineups"].replace("2021-06-13", "2021-08-12")][::order]:
        import_files(settings, [written(tmp_path, text)], shipped()["wnba"])
    assert rows(settings, "select stage, is_neutral from rankings.games") == [("cup_final", True)]


def test_a_league_of_ones_own_with_its_lines_and_forecasts(settings, tmp_path, rows):
    settings = settings.replace(league_entries=("default", declared(tmp_path)))
    texts = {
        "games": "Date,HomeTeam,AwayTeam,FTHG,FTAG\n2024-01-15,Зенит,東京,1,1\n",
        "lines": FILES["lines"].splitlines()[0] + "\n2024-01-15,ЗЕНИТ,東京,-0.5,2.5,-120,300\n",
        "forecasts": FILES["forecasts"].replace("BOS,NYK", "зенит,東京"),
    }
    summary = import_files(settings, [written(tmp_path, text, f"{name}.csv") for name, text in texts.items()])
    assert summary.changed == {"games": 1, "lines": 1, "outside_forecasts": 1}
    priced = """
        select g.league, g.home_team, g.home_score, l.home_spread
        from rankings.games as g join rankings.lines as l using (game_id)
    """
    assert rows(settings, priced) == [("mine", "Зенит", 1, -0.5)]
