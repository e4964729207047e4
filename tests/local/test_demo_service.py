"""`rankings up --demo`, as a new user meets it."""

import stat

import psutil
import psycopg2
import pytest

from benchmarks import first_start
from ranking_core.local import airflow
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from tests.known_leagues import LEAGUES
from tests.service import is_alive, wait_for

pytestmark = [pytest.mark.drill, pytest.mark.xdist_group("demo")]


def test_the_first_load_fills_every_league_and_method(demo_service):
    ranked = dict(demo_service.rows("select league, count(*) from latest where is_simulated group by league"))
    assert set(ranked) == set(LEAGUES)
    assert ranked["nba"] == 30
    methods = {(league.name, method) for league in LEAGUES.values() for method in league.methods}
    assert set(demo_service.rows("select distinct league, method from history")) == methods
    for relation in ("predictions", "box_scores", "player_box_scores", "lines", "scorecard"):
        assert demo_service.rows(f"select from {relation} limit 1"), relation
    assert "All is well" in demo_service.installation.run("--demo", "status").stdout


def test_sql_reads_a_script_and_stops_at_its_first_error(demo_service):
    script = "select current_user;\nselect nonsense;\nselect 'too far';\n"
    result = demo_service.installation.run("--demo", "sql", input=script)
    assert result.returncode
    assert "reporter" in result.stdout
    assert "too far" not in result.stdout


def test_the_benchmark_sees_the_first_load(demo_service, capsys):
    first_start.main(Settings(home_dir=str(demo_service.installation.home), demo=True))
    assert "every league" in capsys.readouterr().out


def test_reporter_cannot_write(demo_service):
    with Database(demo_service.reporter_url) as reporter:
        reporter.execute("set default_transaction_read_only = off")
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            reporter.execute("delete from results.ratings")


def test_it_says_where_it_is_and_that_it_is_simulated(demo_service):
    greeting = demo_service.output.read_text()
    assert "SIMULATED" in greeting
    assert demo_service.url in greeting
    assert demo_service.reporter_url.partition("@")[2] in greeting
    assert {path.name for path in demo_service.installation.home.iterdir()} == {"demo"}


def test_each_rating_is_followed_by_season_odds_and_tasks_log_their_work(demo_service):
    tasks = "select task_id, count(*) from task_instance where state = 'success' group by task_id"
    [(ratings,)] = demo_service.airflow_rows("select count(*) from dag_run where dag_id = 'nba_rankings'")
    assert dict(demo_service.airflow_rows(tasks))["simulate_season"] == ratings
    assert " games (" in demo_service.task_logs("nba_results")
    assert " ratings, " in demo_service.task_logs("cricket_rankings")
    assert len(list(demo_service.home.glob("backups/daily-*.dump"))) == 1


def test_it_listens_on_loopback_only_and_shows_no_secret(demo_service):
    pids = {process.pid for process in demo_service.processes()}
    ports = [c.laddr for c in psutil.net_connections() if c.pid in pids and c.status == psutil.CONN_LISTEN]
    assert [port.ip for port in ports] == ["127.0.0.1"] * 3  # The UI, Postgres and the simulated world.
    assert not demo_service.leaks()
    private = [*demo_service.home.glob("secrets/*"), demo_service.home / "airflow/logins.json"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in private} == {0o600}


def test_a_second_start_is_refused_and_harms_nothing(demo_service):
    second = demo_service.installation.run("up", "--demo")
    assert second.returncode == 1
    assert "already runs" in second.stderr
    assert airflow.is_ready(demo_service.url)


def test_a_part_that_dies_is_restarted(demo_service):
    beating = "select id from job where job_type = 'TriggererJob'"
    before, triggerer = demo_service.airflow_rows(beating), demo_service.part("triggerer")
    family = [triggerer, *triggerer.children(recursive=True)]
    triggerer.kill()
    wait_for(lambda: len(demo_service.airflow_rows(beating)) > len(before), "a new triggerer")
    assert not any(map(is_alive, family))
    assert "The triggerer stopped and will be restarted" in demo_service.output.read_text()
