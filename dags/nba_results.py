"""
### NBA results

Every morning: the schedule and scores, then box scores. A first run covers this season and the last. Rankings
follow the scores within a minute, while box scores fill in, newest first, for about an hour.

**To recover:** trigger it again. It resumes from its watermarks, and re-reads the last three days.
If a source has changed shape, `rankings check-sources` shows it, and `rankings reparse` follows the fix.
"""

from datetime import timedelta

from airflow.sdk import DAG, task
from wiring import NBA_BOX_SCORES, NBA_SCORES, dag_defaults, in_new_york, scrape

with DAG(
    "nba_results",
    schedule=in_new_york("0 6 * * *", at_once=True),
    doc_md=__doc__,
    **dag_defaults("nba", timeout=timedelta(hours=4)),
):

    @task(outlets=[NBA_SCORES], priority_weight=10)
    def scrape_scores() -> None:
        """Loads each month of the schedule that can still change."""
        scrape("scores")

    @task(outlets=[NBA_BOX_SCORES])
    def scrape_box_scores() -> None:
        """Loads team and player box scores for games that lack them or ended lately."""
        scrape("box_scores")

    scrape_scores() >> scrape_box_scores()
