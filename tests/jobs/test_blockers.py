"""The reporter's limits, and how a restore and a migration get past sessions that hold locks."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import psycopg2
import pytest

from ranking_core.jobs.operate.setup import open_database
from ranking_core.store.admin import blockers, migrations
from ranking_core.store.database import Database
from ranking_core.urls import split_password, with_database, with_login
from tests.edge import back_up, reporter_url, restore
from tests.rows import add_rows, all_rows
from tests.service import wait_for

LIMITS = """
    select current_setting('idle_in_transaction_session_timeout') as idle,
        current_setting('lock_timeout') as lock,
        current_setting('temp_file_limit') as files, current_setting('statement_timeout') as statement
"""


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(blockers, "QUEUE_SECONDS", 0)
    monkeypatch.setattr(blockers, "GRACE_SECONDS", 0.2)


@pytest.fixture
def dump(settings, database, tmp_path):
    add_rows(database)
    back_up(settings, tmp_path / "dump")
    database.execute("update facts.games set home_score = 120")
    return tmp_path / "dump"


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it to add a migration that needs an exclusive lock on the games."""

    def release():
        (folder := tmp_path / "migrations").mkdir()
        for path in migrations.FOLDER.glob("*.sql"):
            (folder / path.name).symlink_to(path)
        (folder / "9999_next.sql").write_text("alter table facts.games add column next integer;")
        monkeypatch.setattr(migrations, "FOLDER", folder)

    return release


def limits(url):
    with Database(url) as database:
        return tuple(database.rows(LIMITS)[0])


def holding(url, relation="games"):
    """A session that has put its own limits back, read, and gone quiet."""
    session = Database(url)
    session.execute(f"set idle_in_transaction_session_timeout = 0; begin; table rankings.{relation}")
    return session


def test_an_existing_reporter_gets_limits_in_this_database_only(settings, database):
    url = reporter_url(settings)
    role = f"alter role reporter in database {database.connection.info.dbname}"
    database.execute(f"{role} reset all; {role} set temp_file_limit = '9GB'")
    database.execute("update ingest.instance set prepared_for = null")
    assert limits(url) == ("0", "0", "9GB", "0")
    open_database(settings).connection.close()
    assert limits(url) == ("1h", "30s", "9GB", "0")
    database.execute(f"create database {(other := f'other_{uuid4().hex}')}")
    assert limits(with_database(url, other)) == ("0", "0", "-1", "0")


def test_the_reporter_can_neither_lift_its_limit_on_files_nor_take_a_jobs_lock(settings):
    url = reporter_url(settings)
    assert limits(url) == ("1h", "30s", "2GB", "0")
    with Database(url) as reporter:
        for statement in ("set temp_file_limit = -1", "select pg_advisory_lock(1)"):
            with pytest.raises(psycopg2.errors.InsufficientPrivilege):
                reporter.execute(statement)


def test_a_restore_ends_an_idle_reporter_and_says_so(dump, settings, database, caplog):
    url = reporter_url(settings)
    with holding(url) as idle, Database(url) as notebook:
        pid = idle.connection.info.backend_pid
        restore(settings, dump, overwrite=True)
        assert notebook.value("select home_score from games") == 101
        with pytest.raises(psycopg2.OperationalError):
            idle.execute("select 1")
    assert f"Ended session {pid} (role reporter, rankings, idle in transaction" in caplog.text


def test_a_restore_names_a_session_that_it_may_not_end(dump, settings, database, monkeypatch):
    monkeypatch.setattr(blockers, "PATIENCE_SECONDS", 0.3)
    before = all_rows(database)
    with holding(database.url) as other:
        pid = other.connection.info.backend_pid
        with pytest.raises(blockers.BlockedError, match=rf"session {pid} \(role postgres.*backend\({pid}\)"):
            restore(settings, dump, overwrite=True)
        assert other.value("select home_score from rankings.games") == 120
    assert all_rows(database) == before


def test_a_waiting_migration_holds_up_no_reader(settings, database, next_release, caplog, monkeypatch):
    monkeypatch.setattr(blockers, "PATIENCE_SECONDS", 900)
    caplog.set_level("INFO", "ranking_core")
    url = reporter_url(settings)
    next_release()
    with ThreadPoolExecutor() as pool, holding(database.url) as other, Database(url) as reader:
        migration = pool.submit(migrations.migrate, database)
        wait_for(lambda: "waits for" in caplog.text or migration.done(), "the migration to give way")
        assert reader.value("select count(*) from games") == 0
        assert not migration.done()
        other.execute("commit")
        migration.result()
    assert not migrations.pending(database)


def test_an_owner_without_rights_does_what_it_can(settings, database, next_release, caplog):
    password = split_password(reporter_url(settings))[1]
    name = f"plain_{uuid4().hex}"
    database.execute(f"create role {name} login password 'p'")
    database.execute(f"create database {name} owner {name}")
    owner = with_login(with_database(database.url, name), name, "p")
    settings = settings.replace(database_url=owner, reporter_password=password)
    open_database(settings).connection.close()
    url = reporter_url(settings)
    assert (limits(url), limits(owner)) == (("1h", "0", "-1", "0"), ("0", "0", "-1", "0"))
    for advice in caplog.messages[-1].splitlines()[1:]:
        database.execute(advice)
    assert limits(url) == ("1h", "30s", "2GB", "0")

    next_release()
    caplog.clear()
    with holding(url) as idle, holding(url, "rejects") as elsewhere, open_database(settings) as migrated:
        assert not migrations.pending(migrated)
        assert elsewhere.value("select count(*) from rejects") == 0
        with pytest.raises(psycopg2.OperationalError):
            idle.execute("select 1")
    assert "Warning" not in caplog.text
