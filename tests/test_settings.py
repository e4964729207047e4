import os
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from platformdirs import user_data_dir
from psycopg2.extensions import parse_dsn

from ranking_core.errors import InputError
from ranking_core.settings import Settings, Task, load_settings
from ranking_core.urls import postgres_url, split_password, with_database, with_login


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(**variables):
        monkeypatch.setattr(os, "environ", {"RANKINGS_HOME": str(tmp_path / "home")} | variables)
        return load_settings()

    return load


def test_the_environment_wins_over_dotenv(load, tmp_path):
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfRANKINGS_BACKUPS=3\r\nRANKINGS_WINDOW=10\r\n")
    settings = load(RANKINGS_WINDOW="auto")
    assert (settings.backups, settings.window) == (3, "auto")


@pytest.mark.parametrize("sources", [(), ("cricsheet", "espn")])
def test_another_process_gets_the_same_settings(load, tmp_path, sources):
    settings = Settings(home_dir=str(tmp_path), sources=sources, window=9, cricket_weights=(1, 2.5, 3))
    assert load(**settings.as_environment()) == settings


def test_the_demo_reaches_nothing_real(load, tmp_path):
    settings = load(
        RANKINGS_DEMO="true",
        RANKINGS_DATABASE_URL="postgresql://127.0.0.1:1/real",
        RANKINGS_BROKER_URL="redis://127.0.0.1:1",
        RANKINGS_MIRROR="http://127.0.0.1:1",
        RANKINGS_ALERT_URL="json://127.0.0.1:1",
        RANKINGS_ODDS_API_KEY="real",
    )
    assert {settings.database_url, settings.broker_url, settings.alert_url, settings.odds_api_key} == {None}
    assert (settings.home, settings.mirror) == (tmp_path / "home/demo", "http://127.0.0.1:0")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("RANKINGS_WINDOW", "0"),
        ("RANKINGS_BACKUPS", "many"),
        ("RANKINGS_CRICKET_WEIGHTS", "60,40"),
        ("RANKINGS_LEAGUES", ","),
        ("RANKINGS_MIRROR", "127.0.0.1:8765"),
        ("RANKINGS_DATABASE_URL", "host=127.0.0.1 password=hunter2"),
        ("RANKINGS_DATABASE_URL", "postgresql://me:hunter2/x@127.0.0.1/db"),
        ("RANKINGS_BROKER_URL", "amqp://me:hunter2@127.0.0.1"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(load, name, text):
    with pytest.raises(InputError, match=name) as error:
        load(**{name: text})
    assert "hunter2" not in str(error.value)


def test_an_empty_value_is_the_default_but_for_sources(load, tmp_path):
    empty = dict.fromkeys(Settings().as_environment(), "") | {"RANKINGS_HOME": str(tmp_path)}
    assert load(**empty) == load(RANKINGS_HOME=str(tmp_path)).replace(sources=())
    assert load(RANKINGS_HOME="").home == Path(user_data_dir("power-rankings")).resolve()


@pytest.mark.parametrize("is_in_dotenv", [False, True])
@pytest.mark.parametrize(
    "variable",
    [
        "HOME",
        "HOME_DIR",
        "LEAGUES",
        "WINDOW",
        "DATABASE_URL",
        "rankings_window",
        "RANKINGS_HOME_DIR",
        "RANKINGS_LEAGUE_ENTRIES",
        "RANKINGS_REPORTER_URL",
        "RANKINGS_TASK",
    ],
)
def test_another_programs_variable_is_no_setting(tmp_path, monkeypatch, variable, is_in_dotenv):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"XDG_DATA_HOME": str(tmp_path)})
    expected = load_settings().model_dump()
    if is_in_dotenv:
        (tmp_path / ".env").write_text(f"{variable}=5\nBARE\n")
    else:
        os.environ[variable] = "5"
    assert load_settings().model_dump() == expected


def test_settings_made_in_code_take_nothing_from_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("RANKINGS_DATABASE_URL", "postgresql://127.0.0.1:1/real")
    assert Settings(home_dir=str(tmp_path)).database_url is None


def test_lists_are_read_in_any_case_and_spacing(load):
    settings = load(RANKINGS_SOURCES="ESPN, Cricinfo", RANKINGS_CRICKET_WEIGHTS="50/30/20")
    assert (settings.sources, settings.cricket_weights) == (("espn", "cricinfo"), (50, 30, 20))


def test_no_secret_is_printed_with_the_settings(load):
    settings = load(RANKINGS_ODDS_API_KEY="hunter2", RANKINGS_DATABASE_URL="postgresql://me:hunter2@db/one")
    assert "hunter2" not in f"{settings!r} {settings}"


def league_names(settings):
    return [league.name for league in settings.leagues]


def test_seven_leagues_are_on_by_default_and_others_when_named(load):
    seven = league_names(load())
    assert sorted(seven) == [
        "nba",
        "odi-men",
        "odi-women",
        "t20i-men",
        "t20i-women",
        "test-men",
        "test-women",
    ]
    assert league_names(load(RANKINGS_LEAGUES="default, WNBA,nba,")) == [*seven, "wnba"]
    assert load(RANKINGS_LEAGUES="ipl,nba").league(None).name == "ipl"


def test_a_league_that_is_off_or_unknown_is_named(load):
    with pytest.raises(InputError, match=r"wnba is off\. Add it to RANKINGS_LEAGUES"):
        load().league("wnba")
    with pytest.raises(InputError, match="RANKINGS_LEAGUES names 'nbl'"):
        league_names(load(RANKINGS_LEAGUES="nbl"))


def test_a_declarations_relative_path_reaches_another_process_whole(load, tmp_path, monkeypatch):
    (folder := tmp_path / "My Leagues").mkdir()
    (folder / "Pub.toml").write_text('name = "pub"\ntitle = "Pub league"\n')
    variables = load(RANKINGS_LEAGUES="nba, My Leagues/Pub.toml").as_environment()
    assert variables["RANKINGS_LEAGUES"] == f"nba,{folder}/Pub.toml"
    monkeypatch.chdir(folder)
    assert league_names(load(**variables)) == ["nba", "pub"]


def test_the_demo_has_the_default_leagues_whatever_is_named(load):
    assert load(RANKINGS_DEMO="true", RANKINGS_LEAGUES="wnba,gone.toml").leagues == load().leagues


def test_each_setting_is_in_the_docs(pytestconfig):
    page = (pytestconfig.rootpath / "docs/settings.md").read_text()
    assert [name for name in Settings().as_environment() if f"| `{name}` |" not in page] == []


def test_a_misspelt_setting_is_refused_with_the_nearest(load):
    with pytest.raises(InputError, match=r"RANKINGS_DATABSE_URL.*RANKINGS_DATABASE_URL"):
        load(RANKINGS_DATABSE_URL="postgresql://127.0.0.1:1/real")


@hypothesis_settings(derandomize=True, max_examples=50)
@given(password=st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1))
def test_urls_mean_to_libpq_what_we_think(password):
    rest = {"user": "me", "host": "db", "port": "5", "options": "-c a=b+c"}
    for url in (
        f"postgres://me:{quote(password, safe='')}@db:5/one?options=-c%20a%3Db+c",
        f"postgresql://me@db:5/one?options=-c%20a%3Db+c&password={quote(password, safe='+@')}",
    ):
        address, found = split_password(url)
        assert (parse_dsn(address), found) == (rest | {"dbname": "one"}, password)
        assert parse_dsn(with_database(url, "two")) == rest | {"dbname": "two", "password": password}
        assert parse_dsn(with_login(url, "you", password)) == parse_dsn(url) | {"user": "you"}


WORDS = st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1)


@given(st.sampled_from(["db", "10.0.0.1", "::1", "/run/postgresql"]), WORDS, WORDS, WORDS, WORDS)
def test_a_connections_fields_reach_libpq_as_they_are(host, user, password, name, options):
    url = postgres_url(host, 5, user, password, name, {"options": options})
    given = {
        "host": host,
        "port": "5",
        "user": user,
        "password": password,
        "dbname": name,
        "options": options,
    }
    assert parse_dsn(url) == given
    assert split_password(url)[1] == password


def test_the_demo_never_runs_in_anothers_airflow():
    with pytest.raises(InputError, match="RANKINGS_DEMO is for `rankings up` alone"):
        Settings(demo=True, task=Task("postgresql://127.0.0.1:1/real"))
