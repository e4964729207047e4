"""
### Maintenance

Every day: a backup, an alert for each new error in `rankings.problems`, and the pruning of old saved
replies. Title odds and injury reports are never pruned. Under `rankings up` it also prunes logs and runs.
In any other Airflow it leaves those alone, and backs up only if `RANKINGS_BACKUP_FOLDER` is set.

**To recover:** trigger it again. Check the disk first: old backups go only after a new one is whole.
"""

from datetime import UTC, datetime, timedelta

from airflow.sdk import DAG, get_current_context, task
from rankings_airflow.defaults import dag_defaults, declared_settings, in_new_york, prefixed
from rankings_airflow.forms import logical_day
from rankings_airflow.tasks import job_context, skip, tell

from ranking_core.jobs.graph import pipelines_of

LONGEST_WAIT = timedelta(hours=2)


def _is_loading() -> bool:
    """While a nightly DAG runs, data is missing or unrated that will not be when it ends."""
    airflow = get_current_context()
    started = airflow["dag_run"].start_date
    return (not started or datetime.now(UTC) < started + LONGEST_WAIT) and any(
        airflow["ti"].get_dr_count(prefixed(f"{pipeline.name}_{stage.name}"), states=["queued", "running"])
        for pipeline in pipelines_of(declared_settings().leagues)
        for stage in pipeline.stages
    )


def _skip_if_past() -> None:
    if day := logical_day():
        skip(f"Skipped: upkeep is of today's database, and this run is for {day}. Trigger a new one.")


with DAG(
    prefixed("maintenance"),
    schedule=in_new_york("0 12 * * *", at_once=True),
    doc_md=__doc__,
    **dag_defaults("upkeep", params={}),
):

    @task.sensor(mode="reschedule", poke_interval=20)
    def check_freshness() -> bool:
        """Waits for the nightly DAGs, then sends one alert for each new error and each new cricket nation."""
        _skip_if_past()
        if _is_loading():
            return False
        from ranking_core.jobs.health.alerts import report_new_nations, report_problems
        from ranking_core.jobs.publish import headlines

        with job_context() as context:
            report_problems(context)
            report_new_nations(context)
            tell(
                *headlines.of_errors(context, context.settings.leagues) or ["The data has no errors."],
                page="health",
            )
        return True

    @task
    def back_up_database() -> None:
        """Writes a backup, and deletes those past `RANKINGS_BACKUPS`."""
        from ranking_core.jobs.operate.maintain import rotate_backups

        _skip_if_past()
        with job_context() as context:
            if not (context.settings.has_home or context.settings.backup_folder):
                skip("No backup was made. Back this Postgres up yourself, or set rankings_backup_folder.")
            file = rotate_backups(context)
        tell(f"Backed up to {file} ({file.stat().st_size / 1e6:,.1f} MB).")

    @task
    def prune_history() -> None:
        """Deletes old saved replies and, in the service's own Airflow, old logs and runs."""
        from ranking_core.jobs.operate.maintain import prune

        _skip_if_past()
        with job_context() as context:
            tell(prune(context))

    check_freshness()
    back_up_database()
    prune_history()
