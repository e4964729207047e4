from concurrent.futures import ThreadPoolExecutor

import pytest

from ranking_core.errors import InputError
from ranking_core.jobs.operate import alerts
from tests.edge import report_problems
from tests.service import listening_webhook


@pytest.fixture
def webhook():
    with listening_webhook() as webhook:
        yield webhook


@pytest.fixture
def alerting(settings, webhook):
    return settings.replace(alert_url=webhook.url, odds_api_key="k3y")


def test_a_failure_reported_many_times_at_once_is_one_alert(alerting, webhook):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda n: alerts.report_failure(alerting, "nba_odds", f"Try {n}"), range(4)))
    assert [alert["title"] for alert in webhook.alerts] == ["Power rankings: nba_odds failed"]


def test_a_failure_is_news_again_after_a_success_or_a_day(alerting, webhook, database):
    alerts.report_failure(alerting, "run", "first")
    alerts.report_success(alerting, "run")
    alerts.report_failure(alerting, "run", "second")
    alerts.report_failure(alerting, "run", "held back")
    database.execute("update ingest.alerts set sent_at = sent_at - interval '1 day'")
    alerts.report_failure(alerting, "run", "third")
    assert [alert["message"] for alert in webhook.alerts] == ["first", "second", "third"]


def test_an_alert_holds_no_secret(alerting, webhook):
    text = f"?apiKey=k3y {alerting.database_url} {alerting.alert_url} redis://:other@host"
    alerts.report_failure(alerting, "run", text)
    address = alerting.database_url.partition("@")[2]
    expected = f"?apiKey=*** postgresql://postgres:***@{address} *** redis://:***@host"
    assert webhook.alerts[0]["message"] == expected


def test_an_undelivered_alert_is_tried_again(alerting, webhook, caplog):
    webhook.status = 500
    alerts.report_failure(alerting, "run", "lost")
    assert "not delivered" in caplog.text
    assert "t0ken" not in caplog.text
    webhook.status = 200
    alerts.report_failure(alerting, "run", "delivered")
    assert [alert["message"] for alert in webhook.alerts] == ["delivered"]


def test_without_the_database_all_failures_are_one_alert(alerting, webhook):
    broken = alerting.replace(database_url=alerting.database_url + "_missing")
    for subject in ("nba_results", "nba_odds"):
        alerts.report_failure(broken, subject, "It broke.")
    assert len(webhook.alerts) == 1
    assert "Cannot reach Postgres" in webhook.alerts[0]["message"]


def test_a_stale_source_is_one_alert_until_it_has_recovered(alerting, webhook, database):
    database.execute(
        "insert into ingest.feeds (league, source, topic, last_error) "
        "values ('cricket', 'cricinfo', 'matches', '403')"
    )
    for age_days, alerts_so_far in [(0, 0), (3, 1), (4, 1), (0, 1), (3, 2)]:
        database.execute(
            "update ingest.feeds set last_success = now() - %(d)s * interval '1 day'", {"d": age_days}
        )
        assert report_problems(alerting) == (["cricinfo is stale"] if age_days else [])
        assert len(webhook.alerts) == alerts_so_far
    assert "403" in webhook.alerts[0]["message"]


def test_a_league_that_is_switched_off_cannot_be_stale(alerting, database):
    database.execute(
        "insert into ingest.feeds (league, source, topic) values ('ipl', 'cricsheet', 'matches')"
    )
    assert report_problems(alerting.replace(league_entries=("ipl",))) == ["cricsheet is stale"]
    assert report_problems(alerting) == []


def test_check_alerts_says_whether_the_trial_arrived(alerting, webhook, rankings):
    assert rankings(alerting, "check-alerts").stdout == "Sent.\n"
    assert len(webhook.alerts) == 1
    webhook.status = 500
    assert "did not take" in rankings(alerting, "check-alerts", status=1).stderr


def test_a_mistyped_address_is_refused_without_being_quoted(settings):
    with pytest.raises(InputError, match="RANKINGS_ALERT_URL") as error:
        alerts.check_url(settings.replace(alert_url="nosuch://t0ken"))
    assert "t0ken" not in str(error.value)
