from uuid import uuid4

import psycopg2
import pytest

from ranking_core.errors import RankingsError
from ranking_core.jobs.operate.setup import open_database
from ranking_core.local import postgres
from ranking_core.settings import Settings, Task
from ranking_core.store.admin import migrations
from ranking_core.store.database import Database, DatabaseUnavailableError
from ranking_core.urls import with_database, with_login
from tests.edge import airflow_environment, reporter_url
from tests.rows import add_rows, all_rows

RENAMED = {
    "facts.nba_games": "facts.games",
    "ingest.hosts": "ingest.servers",
    "results.player_values": "results.player_ratings",
}


def airflow_database_url(settings):
    return airflow_environment(settings)["AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"].replace("+psycopg2", "")


def new_database(server, tmp_path, owner="postgres"):
    """Settings for a database without a schema, in a home of its own."""
    name = f"blank_{uuid4().hex}"
    server.execute(f"create database {name} owner {owner}")
    return Settings(home_dir=str(tmp_path / name), database_url=with_database(server.url, name))


@pytest.mark.parametrize("migration", sorted(path.stem for path in migrations.FOLDER.glob("*.sql"))[:-1])
def test_rows_survive_the_upgrade_from_each_earlier_migration(database, tmp_path, migration):
    settings = new_database(database, tmp_path)
    with Database(settings.database_url) as old:
        migrations.migrate(old, through=migration)
        add_rows(old, through=migration)
        before = all_rows(old)
        assert migrations.pending(old)
    with open_database(settings) as new:
        after = all_rows(new)
        assert not migrations.pending(new)
    for table in before.keys() - {
        "facts.leagues",
        "facts.nba_teams",
        "ingest.instance",
        "results.parameters",
    }:
        rows = after[RENAMED.get(table, table)]
        assert all(any(old.items() <= new.items() for new in rows) for old in before[table]), table
    with Database(reporter_url(settings)) as reporter:
        assert reporter.rows("select home_team, home_score from games") == [("GSW", 101)]


def test_a_database_from_a_newer_release_is_refused(settings, database):
    database.execute("insert into _yoyo_migration (migration_hash, migration_id) values ('h', '9999_later')")
    with pytest.raises(RankingsError, match=r"newer release.*9999_later"):
        open_database(settings)


def test_preparation_that_was_cut_short_is_finished(settings, database):
    database.execute("delete from facts.teams; update facts.leagues set declaration_digest = null")
    with open_database(settings):
        assert database.value("select count(distinct team) from rankings.teams") == 30


def test_reporter_reads_every_published_relation_and_can_do_nothing_else(settings, database):
    url = reporter_url(settings)
    with Database(url) as reporter:
        for view in database.rows("select viewname from pg_views where schemaname = 'rankings'"):
            reporter.rows(f"select * from {view.viewname}")
        reporter.rows("select * from on_date('nba', current_date)")
        reporter.execute("set default_transaction_read_only = off")
        for statement in (
            "select * from ingest.replies",
            "delete from rankings.rejects",
            "create table rankings.mine ()",
            "create table public.mine ()",
            "create temporary table mine ()",
            "create schema mine",
            "select lo_create(0)",
        ):
            with pytest.raises(psycopg2.errors.InsufficientPrivilege):
                reporter.execute(statement)
    with pytest.raises(DatabaseUnavailableError, match="permission denied"):
        Database(with_database(url, airflow_database_url(settings).rpartition("/")[2]))


def test_a_shared_role_keeps_its_password(settings):
    url = reporter_url(settings)
    with pytest.raises(RankingsError, match="RANKINGS_REPORTER_PASSWORD"):
        reporter_url(settings.replace(reporter_password="another"))
    with Database(url) as reporter:
        assert reporter.value("select current_user") == "reporter"


def test_an_account_without_rights_is_told_which_it_needs(tmp_path, caplog):
    password = "p@ss/w%rd: +$HOME"
    try:
        with Database(postgres.ensure_running(tmp_path / "server")) as server:
            server.execute("create role analyst login password %(password)s", {"password": password})
            settings = new_database(server, tmp_path, owner="analyst")
            settings = settings.replace(database_url=with_login(settings.database_url, "analyst", password))
            with open_database(settings) as database:
                assert not migrations.pending(database)
            assert "CREATEROLE" in caplog.text
            with pytest.raises(RankingsError, match="CREATEROLE"):
                reporter_url(settings)
            with pytest.raises(RankingsError, match="CREATEDB"):
                airflow_database_url(settings)
            server.execute("alter role analyst createrole createdb")
        with Database(reporter_url(settings)) as reporter, Database(airflow_database_url(settings)):
            assert reporter.rows("select * from latest") == []
        assert not (settings.home / "postgres").exists()
    finally:
        postgres.stop(tmp_path / "server")


def test_a_database_that_holds_anothers_tables_is_refused_untouched(database, tmp_path):
    settings = new_database(database, tmp_path)
    with Database(settings.database_url) as theirs:
        theirs.execute("create table dag_run ()")
        with pytest.raises(RankingsError, match="already holds other tables, such as dag_run"):
            open_database(settings)
        assert theirs.column("select tablename from pg_tables where schemaname = 'public'") == ["dag_run"]


@pytest.mark.parametrize("has_home", [True, False])
def test_a_task_has_only_the_connections_database(settings, tmp_path, has_home):
    lost = settings.replace(home_dir=str(tmp_path / "home"), task=Task(None, has_home))
    for its_settings in (lost, lost.replace(database_url=None)):
        with pytest.raises(RankingsError, match="Connection rankings_db"):
            open_database(its_settings)
    assert not (tmp_path / "home").exists()


def test_an_unknown_parameter_is_named_and_the_password_is_not():
    with pytest.raises(RankingsError, match=r'^Postgres.s client has no connection parameter "iam".$'):
        Database("postgresql://me:s3cret@127.0.0.1:1/db?iam=true")
