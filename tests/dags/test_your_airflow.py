"""docs/your-airflow.md, followed word for word in the oldest and the newest Airflow that it claims."""

import re
from datetime import date
from urllib.parse import quote

import pytest
import requests
from playwright.sync_api import expect

from ranking_core.local import postgres
from ranking_core.store.database import Database
from ranking_core.urls import with_database
from tests.dags.stock_airflow import StockAirflow, manual_steps
from tests.service import listening_webhook, wait_for
from tests.web.conftest import PATIENCE_MS, browser  # noqa: F401

pytestmark = pytest.mark.drill

TODAY = date(2022, 12, 15)
KEY = "0dd5-k3y"
AIRFLOWS = {
    # With each package as it was in the week of the release, which is what Airflow's constraints pin.
    "oldest": "--exclude-newer 2026-04-10 'apache-airflow[postgres]==3.2.0'",
    "newest": "'apache-airflow<3.5'",
}


@pytest.fixture(scope="module")
def webhook():
    with listening_webhook() as webhook:
        yield webhook


@pytest.fixture(
    scope="module",
    params=[pytest.param(age, marks=pytest.mark.xdist_group(f"{age} airflow")) for age in AIRFLOWS],
)
def theirs(request, public_folder, replay):
    """The oldest keeps its own tables in Postgres, and the newest in SQLite."""
    folder = public_folder / request.param
    folder.mkdir()
    url = postgres.ensure_running(folder / "server")
    with Database(with_database(url, "postgres")) as server:
        server.execute("alter database rankings rename to airflow")
    variables = {
        "RANKINGS_MIRROR": replay(TODAY),
        "RANKINGS_TODAY": str(TODAY),
        "RANKINGS_PAST_SEASONS": "1",
        "RANKINGS_LEAGUES": "nba,test-men",
    }
    if request.param == "oldest":
        own = with_database(url, "airflow").replace("postgresql:", "postgresql+psycopg2:")
        variables["AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"] = own
    theirs, steps = StockAirflow(folder, url, **variables), manual_steps()
    try:
        theirs.install(AIRFLOWS[request.param])
        theirs.before = theirs.packages()
        for number in (1, 2, 3, 4):
            theirs.shell(*steps[number])
        theirs.start()
        wait_for(lambda: theirs.api("dags?tags=power-rankings")["total_entries"] == 10, "the DAGs", 300)
        theirs.shell(steps[6][0])
        theirs.first_runs = theirs.settle()
        theirs.leaders = theirs.shell(steps[6][1])
        yield theirs
    finally:
        theirs.stop()
        postgres.stop(folder / "server")


def test_the_page_leads_to_published_rankings(theirs):
    assert {run["state"] for run in theirs.first_runs} == {"success"}
    assert re.search(rf"nba +\| +1 \| BOS +\| {TODAY}", theirs.leaders)
    assert theirs.rows("select count(*) from rankings.season_odds where as_of = '2022-12-15'") == [(30,)]
    assert theirs.api("importErrors")["total_entries"] == 0


def test_the_install_moves_no_pin_and_brings_no_provider_driver_or_broker(theirs):
    after = theirs.packages()
    assert theirs.before.items() <= after.items()
    added = " ".join(after.keys() - theirs.before.keys())
    assert "power-rankings" in added
    assert not re.search(r"airflow|celery|redis|flask|psycopg(?!2)", added)


def test_each_run_says_what_it_loaded_and_what_moved(theirs):
    notes = {run["dag_id"]: run["note"] for run in theirs.first_runs}
    assert f"(/rankings/?league=nba&date={TODAY})" in notes["nba_results"]
    assert re.search(r"scores: [\d,]+ games", notes["nba_results"])
    assert re.search(r"nba: BOS is 1st of 30\. Moved: \w+ \d+→\d+", notes["nba_rankings"])
    assert "nba title odds: BOS" in notes["nba_rankings"]
    assert "No backup was made" in notes["maintenance"]


def test_their_own_dags_are_left_alone(theirs):
    assert theirs.api("dags/payroll")["is_paused"]
    theirs.unpause("payroll")
    run = theirs.finish(theirs.trigger("payroll"))
    assert (run["state"], run["note"]) == ("success", None)
    assert "calling listener" not in (theirs.folder / "scheduler.log").read_text()
    databases = theirs.rows("select datname from pg_database where not datistemplate order by 1")
    assert databases == [("airflow",), ("postgres",), ("rankings",)]


def test_the_page_mounts_behind_their_login(theirs):
    assert requests.get(f"{theirs.url}/rankings/").status_code == 401
    assert "Celtics" in theirs.page().text


def test_a_backfill_does_each_dates_work(theirs):
    published = "select distinct as_of::text from rankings.season_odds where as_of < '2022-12-10' order by 1"
    assert theirs.rows(published) == []
    span = {"from_date": "2022-12-01T00:00:00Z", "to_date": "2022-12-02T23:59:00Z"}
    theirs.backfill(dag_id="nba_rankings", **span)
    runs = [run for run in theirs.settle() if run["run_type"] == "backfill"]
    assert [re.search(r"As of (\S+)", run["note"])[1] for run in runs] == ["2022-12-01", "2022-12-02"]
    assert theirs.rows(published) == [("2022-12-01",), ("2022-12-02",)]
    assert theirs.rows("select distinct as_of from rankings.latest where league = 'nba'") == [(TODAY,)]


def test_a_logical_date_is_passed_on_and_what_has_no_past_is_skipped(theirs):
    started = [theirs.trigger(name, "2022-11-20T00:00:00Z") for name in ("nba_results", "maintenance")]
    ranked = [run for run in theirs.settle() if run["dag_id"] == "nba_rankings"]
    assert "As of 2022-11-20" in ranked[-1]["note"]
    results, maintenance = map(theirs.task_states, started)
    assert (results["scrape_scores"], results["scrape_rosters"]) == ("success", "skipped")
    assert set(maintenance.values()) == {"skipped"}


@pytest.mark.parametrize(
    "parameters",
    [{"to": "2022-11-31"}, {"to": ""}, {"from": None}, {"leagues": ["nfl"]}, {"methods": ["guess"]}],
    ids=str,
)
def test_no_run_is_made_of_a_slip(theirs, parameters):
    with pytest.raises(AssertionError, match=f"Invalid input for param {next(iter(parameters))}"):
        theirs.trigger("backtest", **parameters)


def test_a_span_that_cannot_be_meant_fails_at_once_with_the_commands_message(theirs):
    summer = {"from": "2022-08-01", "to": "2022-08-10"}
    cases = [
        ("backtest", summer, "No finished nba or test-men game is stored in that span"),
        ("replay_history", summer | {"leagues": ["nba"]}, "No finished nba game is stored in that span"),
        ("backtest", {"from": "2022-12-01", "to": "2022-11-01"}, "The span runs backwards"),
        ("replay_history", {"too": "2022-11-01"}, "Did you mean 'to'?"),
        ("nba_rankings", {"date": "2022-11-01"}, "no parameter 'date'"),
        ("nba_injuries", {"as_of": "logical date"}, "This run has no Logical Date"),
    ]
    runs = [theirs.trigger(dag_id, **parameters) for dag_id, parameters, _ in cases]
    for run, (*_, message) in zip(map(theirs.finish, runs), cases, strict=True):
        assert run["state"] == "failed"
        assert message in run["note"]


def test_a_backtest_from_the_form_is_read_at_a_glance(theirs, browser):  # noqa: F811
    page, earlier = browser.new_page(), len(theirs.runs("backtest"))
    page.set_default_timeout(PATIENCE_MS)
    page.route(lambda url: not url.startswith(theirs.url), lambda route: route.abort())  # 3.2 asks a CDN.
    page.goto(f"{theirs.url}/dags/backtest")
    page.locator("input[name=username]").fill("admin")
    page.locator("input[name=password]").fill(theirs.passwords["admin"])
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Trigger").first.click()
    form = page.get_by_role("dialog")
    form.locator("[name=element_from]").fill("2022-11-01")
    form.locator("#element_leagues").click()
    expect(page.get_by_role("option")).to_have_text(["nba", "test-men"])
    page.get_by_role("option", name="nba").click()
    form.get_by_role("button", name="Trigger").last.click()
    run = theirs.finish(wait_for(lambda: theirs.runs("backtest")[earlier:], "the run", 120)[0])
    assert re.search(r"nba: \d+ games, 2022-11-01 to 2022-12-14\. Least log loss: ", run["note"])
    page.goto(f"{theirs.url}/dags/backtest/runs/{quote(run['dag_run_id'])}/tasks/compare_methods/mapped/0")
    expect(page.get_by_text("calibration_slope").first).to_be_visible()
    page.close()


def test_a_backup_goes_to_the_folder_in_a_variable(theirs):
    (share := theirs.folder / "share").mkdir()
    theirs.api("variables", "POST", key="rankings_backup_folder", value=str(share))
    assert "Backed up to" in theirs.finish(theirs.trigger("maintenance"))["note"]
    assert [path.read_bytes()[:5] for path in share.iterdir()] == [b"PGDMP"]


def test_a_key_comes_from_a_variable(theirs):
    theirs.api("variables", "POST", key="rankings_odds_api_key", value=KEY)
    # The replay does not have that source, which is asked only with a key.
    assert "odds_api futures failed: HTTP 404" in theirs.finish(theirs.trigger("nba_odds"))["note"]
    ranked = [run for run in theirs.settle() if run["dag_id"] == "nba_rankings"]
    assert re.search("Needs attention: .*odds_api", ranked[-1]["note"].splitlines()[0])


def test_nothing_was_kept_on_the_worker_and_no_log_holds_a_secret(theirs):
    assert not [*(theirs.folder / "user").iterdir(), *(theirs.folder / "tmp").glob("power-rankings*/*")]
    logs = theirs.logs() + "".join(path.read_text() for path in theirs.folder.glob("*.log"))
    assert "odds_api" in logs
    assert KEY not in logs
    assert theirs.password not in logs


def test_without_the_connection_a_task_fails_names_it_and_starts_no_postgres(theirs, webhook):
    alerts = {"connection_id": "rankings_alert_url", "conn_type": "generic", "password": webhook.url}
    theirs.api("connections", "POST", **alerts)
    theirs.shell("airflow connections delete rankings_db")
    webhook.alerts.clear()
    run = theirs.finish(theirs.trigger("nba_injuries"))
    assert run["state"] == "failed"
    assert "The Airflow Connection rankings_db is missing" in run["note"]
    [alert] = wait_for(lambda: webhook.alerts, "the alert", 120)
    assert "rankings_db" in alert["message"]
    assert "t0ken" not in theirs.logs()
    assert not [*(theirs.folder / "user").iterdir(), *(theirs.folder / "tmp").glob("**/PG_VERSION")]
