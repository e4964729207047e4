import stat
import subprocess

import psycopg2
import pytest

from ranking_core.errors import InputError, RankingsError
from ranking_core.jobs.operate.logins import clients_for
from ranking_core.jobs.operate.setup import open_database
from ranking_core.store.database import Database
from tests.edge import back_up, reporter_url, restore
from tests.rows import add_rows, all_rows


@pytest.fixture
def dump(settings, database, tmp_path):
    add_rows(database)
    back_up(settings, tmp_path / "a backup.dump")
    return tmp_path / "a backup.dump"


def test_every_row_comes_back_in_a_new_home(dump, database, installation):
    restored = installation.run("restore", dump)
    assert restored.returncode == 0, restored.stderr
    shown = installation.run("sql", "--csv", "select current_user, home_team, home_score from games")
    assert shown.stdout == "current_user,home_team,home_score\nreporter,GSW,101\n"
    with open_database(installation.settings) as copy:
        assert all_rows(copy) == all_rows(database)
        added = "insert into facts.players (league, player_name) values ('nba', 'Next') returning player_id"
        assert copy.value(added) == 2
        with pytest.raises(psycopg2.Error, match="track record"):
            copy.execute("delete from results.live_predictions")
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600
    assert "--force" in installation.run("backup", dump).stderr


def test_data_is_overwritten_only_when_asked_and_is_kept_aside(dump, settings, database):
    reporter = reporter_url(settings)
    earlier = all_rows(database)
    database.execute("update facts.games set home_score = 120")
    later = all_rows(database)
    with pytest.raises(InputError, match="--force"):
        restore(settings, dump)
    assert all_rows(database) == later
    aside = restore(settings, dump, overwrite=True)
    assert all_rows(database) == earlier
    with Database(reporter) as reader:
        assert reader.value("select home_score from games") == 101
    restore(settings, aside, overwrite=True)
    assert all_rows(database) == later


def test_a_damaged_backup_changes_nothing(dump, settings, database):
    whole = dump.read_bytes()
    database.execute("update facts.games set home_score = 120")
    before = all_rows(database)
    for damaged in (b"", b"game_id,home\n", whole[: len(whole) // 2], whole[:-40]):
        dump.write_bytes(damaged)
        with pytest.raises(RankingsError, match=r"not a whole backup|nothing was changed"):
            restore(settings, dump, overwrite=True)
        assert all_rows(database) == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("update ingest.instance set is_simulated = true", "simulated"),
        (
            "insert into _yoyo_migration (migration_hash, migration_id) values ('h', '9999_x')",
            "newer release",
        ),
    ],
)
def test_a_backup_of_the_demo_or_of_a_newer_release_is_refused(settings, database, tmp_path, change, message):
    clients = clients_for(database)
    database.execute(change)
    command = clients.command("pg_dump", "--format=custom", f"--file={tmp_path / 'other'}")
    subprocess.run(command, env=clients.environment, check=True)
    database.execute("update ingest.instance set is_simulated = false")
    database.execute("delete from _yoyo_migration where migration_id = '9999_x'")
    with pytest.raises(InputError, match=message):
        restore(settings, tmp_path / "other")


def test_a_missing_folder_is_named(settings, tmp_path):
    with pytest.raises(InputError, match="absent"):
        back_up(settings, tmp_path / "absent" / "file")
