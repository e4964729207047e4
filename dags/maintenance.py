"""
### Maintenance

Every day: a backup, an alert for each new error in `rankings.problems`, and the pruning of old logs, runs
and saved replies. Title odds and injury reports are never pruned.

**To recover:** trigger it again. Check the disk first: old backups go only after a new one is whole.
"""

from airflow.sdk import DAG, task
from wiring import dag_defaults, in_new_york, job_context

with DAG(
    "maintenance",
    schedule=in_new_york("0 12 * * *", at_once=True),
    doc_md=__doc__,
    **dag_defaults("upkeep", params={}),
):

    @task
    def check_freshness() -> None:
        """Sends one alert for each new error in the data, and for each new cricket nation."""
        from ranking_core.jobs.health.alerts import report_new_nations, report_problems

        with job_context() as context:
            report_problems(context)
            report_new_nations(context)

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
