"""What every DAG is declared with: its id, its time zone, its retries and its alerts."""

from collections.abc import Mapping
from datetime import timedelta
from functools import cache
from typing import Any

from airflow.sdk import Context, CronTriggerTimetable

from ranking_core.errors import InputError
from ranking_core.settings import load_settings
from rankings_airflow import TAG
from rankings_airflow.connections import task_settings

BY_HAND = ("manual", "backfill")
SLIP = " (by hand)"
"""A slip in a form is an alert of its own, or it would silence the night's real failure."""

declared_settings = cache(load_settings)
"""The environment's alone: a DAG's shape must not cost a call to a secrets backend at each parse."""


def prefixed(name: str) -> str:
    """The id of a DAG, or the name of an Asset."""
    return declared_settings().dag_prefix + name


def in_new_york(cron: str, *, at_once: bool = False) -> CronTriggerTimetable:
    """With `at_once`, a new install does not wait for the first tick."""
    grace = timedelta(minutes=1)  # Not False, which allows a tenth of the period.
    return CronTriggerTimetable(cron, timezone="America/New_York", run_immediately=at_once or grace)


def dag_defaults(tag: str, params: Mapping[str, Any], hours: int = 1) -> dict[str, Any]:
    """Jobs work from watermarks, so a missed night needs no run of its own. A task may take `hours`."""
    return {
        "catchup": False,
        "max_active_runs": 1,
        "tags": [TAG, tag],
        "params": dict(params),
        "default_args": {
            "retries": 3,
            "retry_delay": timedelta(minutes=1),
            "retry_exponential_backoff": 4.0,
            "execution_timeout": timedelta(hours=hours),
            "on_failure_callback": _alert,
        },
        "on_success_callback": _clear_alert,
    }


def _alert(context: Context) -> None:
    from ranking_core.jobs.operate.alerts import report_failure

    task, cause = context["ti"], context.get("exception") or "Its process was killed, or never started."
    is_slip = context["dag_run"].run_type in BY_HAND and isinstance(
        getattr(cause, "__context__", None), InputError
    )
    report_failure(task_settings(), task.dag_id + SLIP * is_slip, f"{task.task_id}: {cause}")


def _clear_alert(context: Context) -> None:
    from ranking_core.jobs.operate.alerts import report_success

    for kind in ("", SLIP):
        report_success(task_settings(), context["dag"].dag_id + kind)
