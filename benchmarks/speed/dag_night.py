"""Runs the nightly DAGs as of the date in its argument, one task after another in this one process."""

import sys

from airflow.dag_processing.dagbag import DagBag

NIGHTLY = ("nba_results", "nba_odds", "nba_injuries", "nba_rankings", "cricket_results", "cricket_rankings")

if __name__ == "__main__":
    dags = DagBag().dags
    for name in NIGHTLY:
        for task in dags[name].tasks:
            task.retries = 0  # A failure would wait minutes to recur.
        if dags[name].test(run_conf={"as_of": sys.argv[1]}).state != "success":
            sys.exit(f"{name} failed")
