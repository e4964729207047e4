"""A home and a backup from before leagues were declared open whole. That release builds them here."""

import os
import re
import subprocess
import sys
from collections import Counter
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from ranking_core.jobs.operate.setup import owner_url
from ranking_core.local import postgres
from ranking_core.store.database import Database
from ranking_core.urls import with_database, with_login
from tests.service import Installation

pytestmark = pytest.mark.drill

RELEASE = "1658caa"
FIRST_NIGHT, NIGHT, NEXT_NIGHT = "2023-10-31", "2023-11-01", "2023-11-02"
LEAGUES = ("nba", "test-men")
VARIABLES = {"RANKINGS_PAST_SEASONS": "1"}
"""As many as the old release loads. It knows no such setting."""

WRITE_FILES = """
from pathlib import Path
from ranking_core.demo import write_history

write_history(Path("files"), 1, first_season=2022, player_seasons=0)
Path("files/prices.csv").write_text(
    "date,team,title_odds,win_total\\n2023-11-01,BOS,+123,\\n2023-11-01,Atlantis,+500,\\n"
)
"""
# A true refit of power takes long and may lose its trial, so this stores one as a winner is stored.
STORE_A_REFIT = """
from datetime import date
from ranking_core.jobs.ratings import raters_for
from ranking_core.jobs.session import open_database
from ranking_core.leagues import NBA
from ranking_core.settings import load_settings
from ranking_core.store.parameters import save_fit

with open_database(settings := load_settings()) as database:
    [rater] = raters_for(database, settings, NBA, ["power"])
    fit = rater.parameters_on(day := date(2023, 10, 25))
    changed = {name: 1.1 * value for name, value in fit.items() if name.startswith("unboxed_")}
    assert changed
    save_fit(database, NBA, "power", day, {**fit, **changed})
"""
COLUMNS = """
    select table_name::text, string_agg(quote_ident(column_name), ', ' order by ordinal_position)
    from information_schema.columns
    where table_schema = 'rankings'
    group by table_name
"""
RESULTS_OF_A_NIGHT = (
    *("games", "box_scores", "player_box_scores", "lines", "futures", "absences"),
    *("history", "predictions", "live_scorecard", "standings"),
)
RESULTS_OF_POWER = ("prediction_parts", "player_values", "season_odds", "seed_odds")
IS_POWER = re.compile(r"(?=.*\bnba\b).*,power,").match
"""Of a row as text. Basketball's `power` has changed since that release, and no other method has."""


class Release(Installation):
    """The old release's `rankings`, from a copy of its files."""

    def __init__(self, folder, files):
        command = [sys.executable, "-c", "from ranking_core.cli.main import main; main()"]
        super().__init__(folder, command, PYTHONPATH=str(files))

    def python(self, program):
        subprocess.run([sys.executable, "-c", program], check=True, **self.options)


def run_night(installation, day, old_files):
    """On the old release's simulated world."""
    command = [sys.executable, "-m", "ranking_core.demo", f"--today={day}"]
    with subprocess.Popen(command, cwd=old_files, stdout=subprocess.PIPE, text=True) as server:
        try:
            installation.options["env"]["RANKINGS_MIRROR"] = server.stdout.readline().strip()
            succeed(installation, "run", f"--as-of={day}", *(f"--league={name}" for name in LEAGUES))
        finally:
            server.terminate()


def documented_queries(files):
    pages = (files / "README.md", *files.glob("docs/*.md"))
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    blocks = re.findall(r"^ *```sql\n(.*?)```", text, re.M | re.S)
    quoted = [query % {"league": "'nba'"} for query in re.findall(r'"(select [^"]+)"', text)]
    return [*blocks, *quoted, *(path.read_text(encoding="utf-8") for path in files.glob("sql/reports/*.sql"))]


def succeed(installation, *arguments):
    result = installation.run(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def contents(url, columns, names=None):
    """Each relation's rows as text, in which Postgres writes a number to its last bit."""
    with Database(url) as database:
        return {
            name: Counter(database.column(f"select row({columns[name]})::text from rankings.{name}"))
            for name in names or columns
        }


def answers(installation, queries):
    password = (installation.home / "secrets/reporter").read_text()
    with Database(with_login(owner_url(installation.settings), "reporter", password)) as database:
        return {query: Counter(map(repr, map(tuple, database.rows(query)))) for query in queries}


def differences(before, after):
    """A few of the rows that were lost and gained, wherever there are any."""
    return {
        name: {"lost": list(rows - after[name])[:3], "gained": list(after[name] - rows)[:3]}
        for name, rows in before.items()
        if rows != after[name]
    }


def without_power(rows, *names):
    return rows | {name: Counter(row for row in rows[name].elements() if not IS_POWER(row)) for name in names}


@pytest.fixture(scope="module")
def old_files(tmp_path_factory):
    command = ["git", "-C", Path(__file__).parents[1], "archive", "--format=zip", RELEASE]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except OSError, subprocess.CalledProcessError:
        (pytest.fail if os.getenv("CI") else pytest.skip)(f"git has no commit {RELEASE} here")
    ZipFile(BytesIO(archive)).extractall(folder := tmp_path_factory.mktemp("release"))
    return folder


@pytest.fixture(scope="module")
def old(old_files, tmp_path_factory):
    """The home and the backup of an import, a refit and two nights, and what could be read in them."""
    release = Release(tmp_path_factory.mktemp("old"), old_files)
    try:
        release.python(WRITE_FILES)
        assert "Atlantis" in release.run("import", "files/nba", "files/prices.csv").stderr
        release.python(STORE_A_REFIT)
        for day in (FIRST_NIGHT, NIGHT):
            run_night(release, day, old_files)
        succeed(release, "backup", backup := release.folder / "old.dump")
        with Database(url := owner_url(release.settings)) as database:
            assert database.value("select to_regclass('facts.nba_games')"), "Today's code ran in its place."
            columns = dict(database.rows(COLUMNS))
        # Players' values are now stored to two decimals.
        columns["player_values"] = re.sub(
            "minutes|value_points", r"round(\g<0>::numeric, 2)", columns["player_values"]
        )
        return SimpleNamespace(
            home=release.home,
            backup=backup,
            columns=columns,
            contents=contents(url, columns),
            answers=answers(release, documented_queries(old_files)),
        )
    finally:
        postgres.stop(release.home)


@pytest.fixture(scope="module")
def old_next_night(old, old_files, tmp_path_factory):
    release = Release(tmp_path_factory.mktemp("next"), old_files)
    try:
        succeed(release, "restore", old.backup)
        run_night(release, NEXT_NIGHT, old_files)
        return contents(owner_url(release.settings), old.columns, RESULTS_OF_A_NIGHT)
    finally:
        postgres.stop(release.home)


@pytest.fixture(scope="module", params=["home", "backup"])
def upgraded(request, old, tmp_path_factory):
    """Today's `rankings`, on the old home or on a new one that has restored the old backup."""
    installation = Installation(tmp_path_factory.mktemp("upgraded"), **VARIABLES)
    try:
        if request.param == "home":
            old.home.rename(installation.home)
        else:
            succeed(installation, "restore", old.backup)
        assert f"as of {NIGHT}" in succeed(installation, "show")
        yield installation
    finally:
        postgres.stop(installation.home)


@pytest.fixture
def copy(upgraded):
    """For a test that writes."""
    url = owner_url(upgraded.settings)
    with Database(url) as database:
        database.execute("drop database if exists copy with (force)")
        database.execute("create database copy template rankings strategy file_copy")
    own = {"RANKINGS_DATABASE_URL": with_database(url, "copy")}
    return Installation(upgraded.folder, **VARIABLES, **own)


def test_the_old_release_left_rows_in_every_relation(old):
    assert [name for name, rows in old.contents.items() if not rows] == []
    assert any("unboxed_" in row and "refit" in row for row in old.contents["parameters"])


def test_every_row_is_the_same_in_its_old_columns(old, upgraded):
    """But that basketball's `power` ships other fits, and its refit is kept under another name."""
    before, after = dict(old.contents), contents(owner_url(upgraded.settings), old.columns)
    before["parameters"] = Counter(
        row.replace("unboxed_", "no_box_score_").replace(",power,", ",power_1,")
        if IS_POWER(row) and "refit" in row
        else row
        for row in before["parameters"]
    )
    before, after = without_power(before, "parameters"), without_power(after, "parameters")
    # The old release copied a league's shipped fits only when it first rated that league.
    rated = tuple(f"({name}," for name in LEAGUES)
    after["parameters"] = Counter(row for row in after["parameters"] if row.startswith(rated))
    assert differences(before, after) == {}


def test_every_query_of_the_old_docs_gives_a_reporter_the_same_rows(old, upgraded):
    assert len(old.answers) == 21
    assert [query for query, rows in old.answers.items() if not rows] == []
    # A relation may have gained columns since.
    before = {
        query.replace("* from latest", f"{old.columns['latest']} from latest"): rows
        for query, rows in old.answers.items()
    }
    assert differences(before, answers(upgraded, before)) == {}


def test_the_old_replies_are_read_again_and_change_nothing_published(old, copy):
    before = contents(copy.settings.database_url, old.columns)
    report = succeed(copy, "reparse")
    assert all(f" {table} (" in report for table in ("games", "box scores", "lines", "futures", "absences"))
    with Database(copy.settings.database_url) as database:  # The old release did not keep this column.
        filled_in = database.value("select count(overtimes) from facts.games")
        quotes = database.value("select count(*) from rankings.quotes")  # Nor these.
    changed = re.findall(r"(\w+) \(([1-9][\d,]*) new or changed", report)
    assert changed == [("games", f"{filled_in:,}"), ("quotes", f"{quotes:,}")]
    assert differences(before, contents(copy.settings.database_url, old.columns)) == {}


def test_the_next_night_publishes_what_the_old_release_would_have(old, old_files, old_next_night, copy):
    run_night(copy, NEXT_NIGHT, old_files)
    assert any(NEXT_NIGHT in row for row in old_next_night["history"])
    after = contents(copy.settings.database_url, old.columns, RESULTS_OF_A_NIGHT)
    assert differences(*(without_power(rows, *RESULTS_OF_A_NIGHT) for rows in (old_next_night, after))) == {}
    for name in ("history", "predictions"):
        assert len(after[name]) >= len(old_next_night[name])
    new = contents(copy.settings.database_url, old.columns, RESULTS_OF_POWER)
    assert all(any(NEXT_NIGHT in row for row in rows) for rows in new.values())
    with Database(copy.settings.database_url) as database:
        unexplained = "select count(*) - count(market_points) from results.ratings"
        assert database.value(f"{unexplained} where league = 'nba' and method = 'power'") == 0
