"""
### Cricket rankings

Runs whenever matches arrive. Each league is published in a transaction of its own.

**To recover:** trigger it again. It rates every date that is missing or out of date.
"""

from airflow.sdk import DAG, task
from wiring import CRICKET_MATCHES, as_of_dates, dag_defaults, job_settings

with DAG("cricket_rankings", schedule=[CRICKET_MATCHES], doc_md=__doc__, **dag_defaults("cricket")):

    @task
    def rate_teams(gender: str) -> None:
        """Publishes the ratings and forecasts of one gender's three leagues."""
        from ranking_core.jobs.rate import rate_leagues
        from ranking_core.leagues import LEAGUES

        leagues = [
            league for league in LEAGUES.values() if league.sport == "cricket" and league.gender == gender
        ]
        with job_settings() as settings:
            for day in as_of_dates():
                rate_leagues(settings, leagues, last=day)

    rate_teams.expand(gender=["men", "women"])
