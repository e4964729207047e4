"""The built image under Compose's file: a new installation's first night, and an upgrade with Celery."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from datetime import date
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import psutil
import pytest
import requests

from ranking_core.store.admin.roles import LIMITS, create_airflow_database
from ranking_core.store.database import Database
from tests.container.compose import HOSTS, Project, own_network
from tests.container.image import ROOT, Image, succeed
from tests.service import Service
from tests.test_upgrade import RELEASE

TOOLS = ("buildah", "curl", "debootstrap", "docker-compose", "ip", "redis-server")
CAN_RUN = os.geteuid() == 0 and all(map(shutil.which, TOOLS))

pytestmark = [
    pytest.mark.drill,
    pytest.mark.skipif(not CAN_RUN and not os.getenv("CI"), reason=f"Needs root, and {', '.join(TOOLS)}"),
]

TODAY = date(2022, 10, 24)
SUPERUSERS, REDIS = "5uperuser5pa55word", "r3di5pa55word"
SUPERUSER_URL = f"postgresql://postgres:{SUPERUSERS}@{HOSTS['postgres']}/rankings"
DOTENV = f"POSTGRES_PASSWORD={SUPERUSERS}\nRANKINGS_LEAGUES=nba\nRANKINGS_PAST_SEASONS=1\n"
NO_SOURCE = "RANKINGS_MIRROR=http://127.0.0.1:0\n"


class ComposedService(Service):
    """The service as the host sees it."""

    def __init__(self, project):
        self.project, self.home, self.url = (
            project,
            project.folder / "home",
            f"http://{HOSTS['rankings']}:8080",
        )
        self.secrets = {path.name: path.read_text() for path in self.home.glob("secrets/*")}
        self.passwords, self.installation = self.secrets, project
        self.reporter_url = f"postgresql://reporter:{self.secrets['reporter']}@{HOSTS['postgres']}/rankings"
        self.airflow_url = f"{SUPERUSER_URL}_airflow"

    def processes(self, *names):
        started = [self.project.processes[name] for name in names or self.project.processes]
        roots = [psutil.Process(process.pid) for process in started if process.poll() is None]
        return {process for root in roots for process in (root, *root.children(recursive=True))}

    def rankings(self, *arguments):
        return self.project.output("rankings", "rankings", *arguments)


def as_superuser(query, database=""):
    with Database(SUPERUSER_URL + database) as connection:
        return connection.rows(query)


def assert_least_rights(service):
    sessions = (
        "select distinct usename from pg_stat_activity where datname is not null and pid <> pg_backend_pid()"
    )
    assert "rankings_service" in {row.usename for row in as_superuser(sessions)}
    powers = "rolsuper or rolcreaterole or rolcreatedb or rolreplication or rolbypassrls"
    assert as_superuser(f"select rolname from pg_roles where {powers}") == [("postgres",)]
    assert SUPERUSERS not in service.project.output("rankings", "env")
    assert not [
        file
        for file in service.home.rglob("*")
        if file.is_file() and SUPERUSERS.encode() in file.read_bytes()
    ]
    assert not service.leaks(SUPERUSERS, REDIS)

    assert {name: service.rows(f"show {name}")[0][0] for name in LIMITS} == LIMITS
    for function in ("pg_advisory_lock(bigint)", "lo_create(oid)"):
        assert service.rows(f"select has_function_privilege('{function}', 'execute')") == [(False,)]
    assert service.rows(
        "select datname from pg_database where datallowconn and has_database_privilege(oid, 'connect')"
    ) == [("rankings",)]
    assert "Warning" not in service.project.log("rankings")


@pytest.fixture(scope="module")
def image():
    """It is kept in memory: vfs copies every file several times, which takes minutes on a disk."""
    with TemporaryDirectory() as folder:
        succeed("mount", "--types=tmpfs", "--options=size=8g", "tmpfs", folder)
        try:
            image = Image(Path(folder))
            image.build()
            yield image
        finally:
            succeed("umount", "--lazy", folder)


@contextmanager
def new_project(image):
    with TemporaryDirectory() as folder, own_network():
        project = Project(image, Path(folder))
        try:
            yield project
        finally:
            project.down()


class TestANewInstallation:
    @pytest.fixture(scope="class")
    @staticmethod
    def service(image, replay):
        with new_project(image) as project:
            mirror = replay.__wrapped__(TODAY)  # One of its own, inside this network.
            project.configure(
                f"{DOTENV}RANKINGS_MIRROR={mirror}\nRANKINGS_TODAY={TODAY}\nFORWARDED_ALLOW_IPS=*"
            )
            project.up()
            service = ComposedService(project)
            service.outcomes = service.settle()
            yield service

    def test_a_night_publishes_rankings_and_a_backup(self, service):
        assert set(service.outcomes.values()) == {"success"}, service.outcomes
        assert {"nba_results", "nba_odds", "nba_rankings", "maintenance"} <= set(service.outcomes)
        assert service.rows("select as_of, count(*) from latest group by as_of") == [(TODAY, 30)]
        assert "Boston Celtics" in service.rankings("show")
        assert "try `docker compose exec rankings rankings show`" in service.project.log("rankings")
        assert list(service.home.glob("backups/daily-*.dump"))

    def test_a_viewer_has_an_account_and_reads_the_page(self, service):
        assert sorted(service.airflow_rows("select username from ab_user")) == [("admin",), ("viewer",)]
        page, login = f"{service.url}/rankings/", {"Authorization": f"Bearer {service.token('viewer')}"}
        assert requests.get(page).status_code == 401
        assert "team=BOS" in requests.get(page, headers=login).text

    def test_the_login_stays_on_the_address_that_the_browser_used(self, service):
        assert requests.get(f"{service.url}/api/v2/auth/login").url.startswith(f"{service.url}/auth/login")

    def test_a_proxy_from_another_address_is_believed_as_the_manual_says(self, service):
        proxy = ["curl", "--silent", "--include", "--noproxy", "*", "--interface", "127.0.0.9"]
        headers = ["--header", "X-Forwarded-Proto: https", "--cookie", "_token=stale"]
        reply = succeed(*proxy, *headers, f"{service.url}/api/v2/dags")
        assert "Secure" in next(line for line in reply.splitlines() if "_token=" in line)

    def test_nothing_has_more_rights_than_it_needs(self, service):
        assert service.project.output("rankings", "id", "--user") == "1000\n"
        assert_least_rights(service)

    def test_nothing_is_compiled_again_at_each_start(self, service):
        imports = service.project.exec("rankings", "python", "-v", "-c", "import ranking_core.service").stderr
        loaded = re.findall(r"^# code object from '?([^'\n]+)", imports, re.MULTILINE)
        assert {Path(file).suffix for file in loaded} == {".pyc"}

    def test_it_stops_cleanly_and_is_then_unhealthy(self, service):
        assert service.project.stop("rankings") == 0
        assert service.project.log("rankings").endswith("Stopped.\n")
        assert not service.project.is_healthy("rankings")


class TestAnUpgrade:
    FACTS = (
        "select game_date, home_team, away_team, home_score, away_score from rankings.games order by 1, 2, 3"
    )
    TABLES_OF_ACCOUNTS = "select tablename from pg_tables where tablename ~ '^ab_|^session$|_fab$'"
    OWN_OBJECTS = """
        create schema mine;
        create type mine.mood as enum ('good');
        create type mine.pair as (a int, b int);
        create domain mine.points as int;
        create table mine."My notes" (id serial primary key, mood mine.mood);
        create sequence mine.counter;
        create materialized view mine.copy as table mine."My notes";
        create procedure mine.rest() language sql as 'select 1';
        create aggregate mine.total(int) (sfunc = int4pl, stype = int);
        insert into mine."My notes" (mood) values ('good') returning id
    """

    @pytest.fixture(scope="class")
    @staticmethod
    def service(image):
        """The first release fills the volumes under its own Compose file. Then comes today's, with Celery."""
        with new_project(image) as project:
            released = succeed("git", "show", f"{RELEASE}:docker-compose.yml", cwd=ROOT)
            archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
            ZipFile(BytesIO(archive)).extractall(image.root / "opt/release")
            project.configure(f"{DOTENV}{NO_SOURCE}PYTHONPATH=/opt/release", released)
            project.start("postgres")
            project.wait_until_healthy("postgres")
            script = """
                echo date,home_team,away_team,home_score,away_score,stage >/tmp/games.csv
                echo 2022-11-01,BOS,MIA,101,99,regular >>/tmp/games.csv
                echo 2022-11-03,MIA,NYK,110,104,regular >>/tmp/games.csv
                rankings import /tmp/games.csv
                rankings backup $RANKINGS_HOME/released.dump
                export AIRFLOW__DATABASE__SQL_ALCHEMY_CONN=${RANKINGS_DATABASE_URL/:/+psycopg2:}_airflow
                airflow db migrate
            """
            with Database(SUPERUSER_URL) as database:
                create_airflow_database(database)
            project.output("rankings", "bash", "-ec", script)
            with Database(f"{SUPERUSER_URL}_airflow") as database:
                database.execute("update slot_pool set slots = 77")
                for table in database.column(TestAnUpgrade.TABLES_OF_ACCOUNTS):  # That release had none.
                    database.execute(f"drop table {table} cascade")
            as_superuser(TestAnUpgrade.OWN_OBJECTS)
            before = ComposedService(project).rows(TestAnUpgrade.FACTS)
            project.down()

            celery = f"REDIS_PASSWORD={REDIS}\nCOMPOSE_PROFILES=celery\n"
            project.configure(f"{DOTENV}{NO_SOURCE}{celery}AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION=True")
            project.up()
            service = ComposedService(project)
            service.before = before
            yield service

    def test_all_data_is_kept_and_belongs_to_the_service(self, service):
        assert len(service.before) == 2
        assert service.rows(self.FACTS) == service.before
        assert service.airflow_rows("select slots from slot_pool") == [(77,)]
        assert as_superuser('table mine."My notes"') == [(1, "good")]
        owners = """
            select relowner::regrole::text from pg_class where oid >= 16384
            union select proowner::regrole::text from pg_proc where oid >= 16384
            union select typowner::regrole::text from pg_type where oid >= 16384
            union select nspowner::regrole::text from pg_namespace where oid >= 16384 and nspname !~ '^pg_'
        """
        assert as_superuser(owners) == as_superuser(owners, "_airflow") == [("rankings_service",)]

    def test_a_worker_makes_the_daily_backup(self, service):
        service.unpause("maintenance")
        assert service.settle() == {"maintenance": "success"}
        assert "succeeded" in service.project.log("worker")
        assert list(service.home.glob("backups/daily-*.dump"))

    def test_setup_can_run_again_under_the_running_service(self, service):
        service.project.start("setup")
        assert service.project.processes["setup"].wait() == 0
        assert service.project.is_healthy("rankings")
        assert_least_rights(service)

    def test_the_account_can_restore_a_backup_that_the_superuser_made(self, service):
        service.rankings("restore", "--force", "/var/lib/rankings/released.dump")
        assert service.rows(self.FACTS) == service.before
        assert list(service.home.glob("backups/before-restore-*.dump"))

    def test_a_new_password_for_the_superuser_changes_the_services_too(self, service):
        with Database(SUPERUSER_URL) as database:
            database.execute("alter role postgres password 'an0ther'")
        service.project.configure(DOTENV.replace(SUPERUSERS, "an0ther") + NO_SOURCE)
        service.project.start("setup")
        assert service.project.processes["setup"].wait() == 0
        assert (service.home / "secrets/database").read_text() != service.secrets["database"]
        assert "MIA" in service.rankings("sql", "select home_team from games")
