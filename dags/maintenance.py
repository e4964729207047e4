"""
### Maintenance

Every day: a backup, an alert for each new error in `rankings.problems`, and the pruning of old logs, runs
and saved replies. Title odds and injury reports are never pruned.

**To recover:** trigger it again. Check the disk first: old backups go only after a new one is whole.
"""

from datetime import UTC, datetime, timedelta

from airflow.sdk import DAG, get_current_context, task
from wiring import dag_defaults, in_new_york, job_context

LONGEST_WAIT = timedelta(hours=2)


def _is_loading() -> bool:
    """While a nightly DAG runs, data is missing or unrated that will not be when it ends."""
    from ranking_core.jobs.graph import pipelines_of
    from ranking_core.settings import load_settings

    airflow = get_current_context()
    started = airflow["dag_run"].start_date
    return (not started or datetime.now(UTC) < started + LONGEST_WAIT) and any(
        airflow["ti"].get_dr_count(f"{pipeline.name}_{stage.name}", states=["queued", "running"])
        for pipeline in pipelines_of(load_settings().leagues)
        for stage in pipeline.stages
    )


with DAG(
    "maintenance",
    schedule=in_new_york("0 12 * * *", at_once=True),
    doc_md=__doc__,
    **dag_defaults("upkeep", params={}),
):

    @task.sensor(mode="reschedule", poke_interval=20)
    def check_freshness() -> bool:
        """Waits for the nightly DAGs, then sends one alert for each new error and each new cricket nation."""
        if _is_loading():
            return False
        from ranking_core.jobs.health.alerts import report_new_nations, report_problems

        with job_context() as context:
            report_problems(context)
            report_new_nations(context)
        return True

    @task
    def back_up_database() -> None:
        """Writes a backup in the home's `backups/`, and deletes those past `RANKINGS_BACKUPS`."""
        from ranking_core.jobs.operate.maintain import rotate_backups

        with job_context() as context:
            rotate_backups(context)

    @task
    def prune_history() -> None:
        """Deletes old saved replies, logs and Airflow runs."""
        from ranking_core.jobs.operate.maintain import prune

        with job_context() as context:
            prune(context)

    check_freshness()
    back_up_database()
    prune_history()
