"""
### NBA rankings

Runs whenever scores, box scores, odds or injuries arrive, and each morning regardless, so a source that is
down holds nothing up. Publishes every method's ratings and the next week's forecasts in one transaction, then
the season odds.

**To recover:** trigger it again. It rates every date that is missing or out of date. After a failed check the
last rankings stay; the task's log and `rankings status` say what looked wrong.
"""

from airflow.sdk import DAG, AssetOrTimeSchedule, task
from wiring import (
    NBA_BOX_SCORES,
    NBA_INJURIES,
    NBA_ODDS,
    NBA_SCORES,
    as_of_dates,
    dag_defaults,
    in_new_york,
    job_settings,
)

with DAG(
    "nba_rankings",
    schedule=AssetOrTimeSchedule(
        timetable=in_new_york("0 10 * * *"), assets=NBA_SCORES | NBA_BOX_SCORES | NBA_ODDS | NBA_INJURIES
    ),
    doc_md=__doc__,
    **dag_defaults("nba"),
):

    @task(priority_weight=10)
    def rate_teams() -> None:
        """Publishes ratings, forecasts and live forecasts."""
        from ranking_core.jobs.publish.rate import rate_night
        from ranking_core.leagues import NBA

        with job_settings() as settings:
            for day in as_of_dates():
                rate_night(settings, NBA, day)

    @task
    def simulate_season() -> None:
        """Publishes standings, season odds and seed odds."""
        from ranking_core.jobs.night import simulate_night

        with job_settings() as settings:
            for day in as_of_dates():
                simulate_night(settings, day)

    rate_teams() >> simulate_season()
