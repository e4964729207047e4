"""Runs the nightly DAGs as of the date in its argument, one task after another in this one process."""

import sys

from airflow.dag_processing.dagbag import DagBag
from airflow.sdk import DAG

from benchmarks.speed.far_future import allow_any_pinned_day
from ranking_core.jobs.graph import pipelines_of
from ranking_core.settings import load_settings

if __name__ == "__main__":
    allow_any_pinned_day()
    dags = DagBag().dags
    pipelines = pipelines_of(load_settings().leagues)
    for name in (f"{pipeline.name}_{stage.name}" for pipeline in pipelines for stage in pipeline.stages):
        dag = dags[name]
        assert isinstance(dag, DAG)
        for task in dag.tasks:
            task.retries = 0  # A failure would wait minutes to recur.
        if dag.test(run_conf={"as_of": sys.argv[1]}).state != "success":
            sys.exit(f"{name} failed")
