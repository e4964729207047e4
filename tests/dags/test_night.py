"""A real night under a real scheduler, with the odds and cricket down. The last tests stop the service."""

from datetime import date

import pandas as pd
import pytest

from ranking_core.local import postgres
from ranking_core.store.admin.alerts import was_sent
from ranking_core.store.database import Database
from tests.rows import checksums
from tests.service import Installation, is_alive, listening_webhook, running, wait_for

pytestmark = pytest.mark.drill

TODAY = date(2022, 12, 15)
KEY = "0dd5-k3y"
REFUSING = ("sports.core.api.espn.com", "api.the-odds-api.com", "stats.cricinfo.com")


@pytest.fixture(scope="module")
def webhook():
    with listening_webhook() as webhook:
        yield webhook


@pytest.fixture(scope="module")
def service(tmp_path_factory, replay, webhook):
    """After the first load come two manual runs: one with a slip in the year, and one as of the day."""
    installation = Installation(
        tmp_path_factory.mktemp("night"),
        RANKINGS_MIRROR=replay(TODAY, *(f"--fail={host}=403" for host in REFUSING)),
        RANKINGS_TODAY=str(TODAY),
        RANKINGS_SOURCES="espn,odds_api,sportsdataverse,cricinfo",
        RANKINGS_PAST_SEASONS="1",
        RANKINGS_ODDS_API_KEY=KEY,
        RANKINGS_ALERT_URL=webhook.url,
        AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION="True",
    )
    with running(installation) as service:
        service.unpause("nba_rankings", "nba_results", "nba_odds", "cricket_results")
        assert service.settle()["nba_results"] == "success"
        service.trigger("nba_results", as_of="2023-12-15")
        assert service.settle()["nba_results"] == "failed"
        service.trigger("nba_results", as_of=str(TODAY))
        service.outcomes = service.settle()
        yield service


def test_thirty_teams_are_ranked_though_odds_and_cricket_are_down(service):
    assert service.outcomes["nba_results"] == service.outcomes["nba_rankings"] == "success"
    assert service.outcomes["nba_odds"] == service.outcomes["cricket_results"] == "failed"
    assert service.rows("select league, as_of, count(*) from latest group by 1, 2") == [("nba", TODAY, 30)]
    assert service.rows("select count(*) from season_odds where as_of = %(day)s", {"day": TODAY}) == [(30,)]


def test_up_says_that_no_contact_is_set(service):
    assert "RANKINGS_CONTACT_URL is not set" in service.output.read_text()


def test_every_score_equals_the_reference_data(service, shared):
    seasons = [pd.read_csv(shared / f"data/nba/team_box/{name}.csv.gz") for name in ("2021-22", "2022-23")]
    played = pd.concat(seasons).query(f"GAME_DATE < '{TODAY}'")
    scores = service.rows("""
        select game_date::text, team, score
        from games, lateral (values (home_team, home_score), (away_team, away_score)) as side (team, score)
        where status = 'final'
    """)
    assert sorted(scores) == sorted(played[["GAME_DATE", "TEAM_ABBREVIATION", "PTS"]].itertuples(index=False))


def test_each_failing_dag_is_one_alert_that_names_the_cause(service, webhook):
    assert len(service.airflow_rows("select from task_instance where state = 'failed'")) > 3
    causes = {"cricket_results": "HTTP 403", "nba_odds": "HTTP 403", "nba_results (by hand)": "in the future"}
    alerts = sorted(webhook.alerts, key=lambda alert: alert["title"])
    for alert, (dag_id, cause) in zip(alerts, causes.items(), strict=True):
        assert alert["title"] == f"Power rankings: {dag_id} failed"
        assert cause in alert["message"]
    assert service.installation.run("status").returncode == 1


def test_a_success_makes_the_next_failure_news_again(service):
    with Database(service.owner_url) as database:
        wait_for(lambda: not was_sent(database, "nba_results (by hand) failed", None), "the DAG's callback")
        assert was_sent(database, "nba_odds failed", None)


def test_no_log_alert_or_command_line_holds_a_secret(service, webhook):
    assert "odds_api" in service.task_logs("nba_odds")
    assert not service.leaks(KEY, "t0ken")
    assert KEY not in str(webhook.alerts)


def test_maintenance_reports_problems_and_prunes_old_runs(service, webhook):
    manual = "select from dag_run where run_type = 'manual'"
    with Database(service.airflow_url) as database:
        database.execute("update dag_run set start_date = start_date - interval '40 days'")
    assert service.airflow_rows(manual)
    assert service.installation.run("airflow", "dags", "unpause", "maintenance").returncode == 0
    assert service.settle()["maintenance"] == "success"
    assert not service.airflow_rows(manual)
    titles = [alert["title"] for alert in webhook.alerts]
    assert titles.count("Power rankings: nba has a problem: missing lines") == 1
    assert [title for title in titles if "cric" in title] == ["Power rankings: cricket_results failed"]


def test_a_backup_of_a_real_night_brings_back_every_row(service, settings, database, rankings, tmp_path):
    assert service.installation.run("backup", tmp_path / "night.dump").returncode == 0
    rankings(settings, "restore", "--force", tmp_path / "night.dump")
    with Database(service.owner_url) as original:
        assert checksums(database) == checksums(original)


def test_a_killed_postgres_is_started_again(service):
    killed = service.postmaster()
    killed.kill()
    wait_for(lambda: not is_alive(killed) and postgres.is_running(service.home), "a new server")
    assert service.rows("select count(*) from latest") == [(30,)]


def test_ctrl_c_leaves_nothing_running(service):
    processes = service.processes()
    assert service.interrupt() == 0
    assert not any(map(is_alive, processes))
    assert not postgres.is_running(service.home)
    assert service.installation.run("down").stdout == "Nothing was running.\n"
