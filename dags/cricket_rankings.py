"""
### Cricket rankings

Runs whenever matches arrive, and each morning regardless, for what was imported or what a failed scrape did
load. Each league is published in a transaction of its own.

**To recover:** trigger it again. It rates every date that is missing or out of date.
"""

from airflow.sdk import DAG, AssetOrTimeSchedule, task
from wiring import CRICKET_MATCHES, as_of_dates, dag_defaults, in_new_york, job_settings

with DAG(
    "cricket_rankings",
    schedule=AssetOrTimeSchedule(timetable=in_new_york("0 10 * * *"), assets=[CRICKET_MATCHES]),
    doc_md=__doc__,
    **dag_defaults("cricket"),
):

    @task
    def rate_teams(gender: str) -> None:
        """Publishes the ratings and forecasts of one gender's three leagues."""
        from ranking_core.jobs.publish.rate import rate_leagues
        from ranking_core.leagues import LEAGUES

        leagues = [
            league for league in LEAGUES.values() if league.sport == "cricket" and league.gender == gender
        ]
        with job_settings() as settings:
            for day in as_of_dates():
                rate_leagues(settings, leagues, last=day)

    rate_teams.expand(gender=["men", "women"])
