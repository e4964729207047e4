"""What the DAGs share: defaults, parameters, the way into a job, and alerts.

Tasks import their jobs as they run, so that parsing a DAG file stays cheap.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

from airflow.sdk import Context, CronTriggerTimetable, Param, get_current_context
from airflow.sdk.exceptions import AirflowFailException

if TYPE_CHECKING:
    from ranking_core.jobs.context import Context as JobContext


def in_new_york(cron: str, *, at_once: bool = False) -> CronTriggerTimetable:
    """With `at_once`, a new install does not wait for the first tick."""
    grace = timedelta(minutes=1)  # Not False, which allows a tenth of the period.
    return CronTriggerTimetable(cron, timezone="America/New_York", run_immediately=at_once or grace)


def day_param(description: str) -> Param:
    return Param(None, type=["null", "string"], format="date", description=description)


def names_param() -> Param:
    return Param(None, type=["null", "array"], items={"type": "string"}, description="Empty: all.")


AS_OF = {"as_of": day_param("The morning to stand on. Empty: today in New York.")}


def dag_defaults(
    *tags: str, timeout: timedelta = timedelta(hours=1), params: Mapping[str, Any] = AS_OF
) -> dict[str, Any]:
    """Jobs work from watermarks, so a missed night needs no run of its own."""
    return {
        "catchup": False,
        "max_active_runs": 1,
        "tags": list(tags),
        "params": dict(params),
        "default_args": {
            "retries": 3,
            "retry_delay": timedelta(minutes=1),
            "retry_exponential_backoff": 4.0,
            "execution_timeout": timeout,
            "on_failure_callback": _alert,
        },
        "on_success_callback": _clear_alert,
    }


@contextmanager
def job_context(as_of: date | None = None) -> Iterator[JobContext]:
    """A refusal, a changed source, a failed check or a full disk is not retried: it would recur."""
    from ranking_core.errors import RankingsError, SourceUnavailableError
    from ranking_core.jobs.context import open_context
    from ranking_core.jobs.operate.failures import explained
    from ranking_core.settings import load_settings
    from ranking_core.store.database import DatabaseUnavailableError

    settings = load_settings()
    try:
        with open_context(settings, as_of) as context:
            yield context
    except Exception as error:
        shown = explained(error, settings, get_current_context()["dag"].dag_id)
        may_pass = isinstance(shown, SourceUnavailableError | DatabaseUnavailableError)
        if may_pass or not isinstance(shown, RankingsError):
            raise
        raise AirflowFailException(str(shown)) from None


def as_of_dates() -> list[date | None]:
    """The run's own `as_of`, or those of the runs that triggered it. None is today, and comes last."""
    context = get_current_context()
    events = [event for events in context["triggering_asset_events"].values() for event in events]
    asked = {day for event in events for day in _days_of(event.extra)} or {
        context["params"].get("as_of") or ""
    }
    return [date.fromisoformat(day) if day else None for day in sorted(asked, key=lambda day: (not day, day))]


def _days_of(extra: dict[str, Any]) -> list[str]:
    return list(extra.get("as_of") or [""])


def _alert(context: Context) -> None:
    from ranking_core.jobs.operate.alerts import report_failure
    from ranking_core.settings import load_settings

    task, cause = context["ti"], context.get("exception") or "Its process was killed, or never started."
    report_failure(load_settings(), task.dag_id, f"{task.task_id}: {cause}")


def _clear_alert(context: Context) -> None:
    from ranking_core.jobs.operate.alerts import report_success
    from ranking_core.settings import load_settings

    report_success(load_settings(), context["dag"].dag_id)
