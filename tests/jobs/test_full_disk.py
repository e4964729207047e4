"""A full disk gives a plain error and one alert. A trigger raises Postgres's own error for it."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest

from ranking_core.cli.commands import load
from ranking_core.errors import InputError, SourceError
from ranking_core.jobs import night
from ranking_core.jobs.operate import alerts
from ranking_core.local import alert_markers, disk
from ranking_core.store.database import DatabaseUnavailableError
from tests.service import listening_webhook

REFUSE_WRITES = """
    create function refuse() returns trigger language plpgsql as
    $$ begin raise 'could not extend file' using errcode = 'disk_full'; end $$;
    create trigger refuse before insert or update on ingest.alerts execute function refuse();
    create trigger refuse before insert or update on ingest.servers execute function refuse();
"""


@pytest.fixture
def webhook():
    with listening_webhook() as webhook:
        yield webhook


@pytest.fixture
def settings(new_settings, webhook):
    return new_settings(alert_url=webhook.url)


@pytest.fixture
def leave(monkeypatch):
    """Sets what every disk has free."""

    def leave(megabytes, inodes=1000):
        usage = SimpleNamespace(f_frsize=10**6, f_blocks=9999, f_bavail=megabytes, f_files=9, f_favail=inodes)
        monkeypatch.setattr(os, "statvfs", lambda _: usage)

    return leave


@pytest.mark.parametrize(
    ("room", "endings"),
    [
        ((501,), []),
        ((200,), ["nearly full: 200 MB are free."]),
        ((15,), ["full: 15 MB are free."]),
        ((900, 0), ["full: it can hold no more files."]),
    ],
)
def test_a_disk_that_is_full_or_nearly_so_is_a_problem(settings, leave, room, endings):
    leave(*room)
    assert disk.disk_problems(settings) == [f"The disk of {settings.home} is {end}" for end in endings]


@pytest.mark.parametrize(
    ("error", "megabytes", "is_the_disk"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), 900, True),
        (DatabaseUnavailableError("PANIC: could not write to file: No space left on device"), 900, True),
        (DatabaseUnavailableError("The connection to Postgres was lost."), 15, True),
        (DatabaseUnavailableError("The connection to Postgres was lost."), 900, False),
        (SourceError("HTTP 500: No space left on device"), 15, False),
        (InputError("No such league."), 15, False),
    ],
)
def test_which_errors_a_full_disk_explains(settings, leave, error, megabytes, is_the_disk):
    leave(megabytes)
    assert (disk.as_full_disk(error, settings) is not None) == is_the_disk


def test_a_night_on_a_full_disk_says_so_and_alerts_once(settings, database, webhook, rankings):
    database.execute(REFUSE_WRITES)
    error = rankings(settings, "run", "--league=nba", status=1).stderr
    assert "Error: A disk is full. It is Postgres's. Free some space" in error
    alerts.report_failure(settings, "nba_odds", "What follows from it.")
    assert [alert["title"] for alert in webhook.alerts] == ["Power rankings: a disk is full"]


def test_an_alert_that_cannot_be_recorded_is_sent_once(settings, database, webhook):
    database.execute(REFUSE_WRITES)
    for _ in range(2):
        alerts.report_failure(settings, "nba_odds", "It broke.")
    [alert] = webhook.alerts
    assert alert["message"].startswith("A disk is full.")
    assert alert["message"].endswith("It broke.")


def test_all_failures_are_one_alert_until_there_is_room_and_a_success(settings, webhook, leave):
    leave(0)
    alerts.report_failure(settings, "nba_odds", "It broke.")
    alerts.report_success(settings, "nba_odds")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: alerts.report_failure(settings, name, "It broke."), "abc"))
    assert len(webhook.alerts) == 1
    leave(900)
    alerts.report_success(settings, "nba_odds")
    leave(0)
    alerts.report_failure(settings, "nba_odds", "Again.")
    expected = f"nba_odds failed. The disk of {settings.home} is full: 0 MB are free.\nAgain."
    assert webhook.alerts[1]["message"] == expected


def test_a_home_that_takes_no_file_is_remembered_in_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(alert_markers, "SHARED_MEMORY", tmp_path)
    home, day = tmp_path / "absent", timedelta(days=1)
    alert_markers.mark(home, "run")
    assert [alert_markers.is_marked(each, day) for each in (home, tmp_path / "other")] == [True, False]
    alert_markers.clear(home, "run")
    assert not alert_markers.is_marked(home, day)


def test_a_run_alerts_for_an_exception_that_nobody_foresaw(settings, webhook, monkeypatch):
    monkeypatch.setattr("ranking_core.settings.load_settings", lambda: settings)
    monkeypatch.setattr(night, "run_night", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        load.run()
    assert [alert["message"] for alert in webhook.alerts] == ["ZeroDivisionError: division by zero"]
