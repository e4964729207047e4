"""The nightly DAGs: one for each stage of each pipeline, with the id PIPELINE_STAGE.

`ranking_core.jobs.graph` lists their tasks, and the leagues' declarations say which each league gets.
"""

from datetime import timedelta
from functools import reduce
from inspect import cleandoc
from operator import or_
from typing import Any

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, Asset, AssetOrTimeSchedule, TriggerRule, get_current_context, task
from wiring import as_of_dates, dag_defaults, in_new_york, job_context

from ranking_core.jobs.graph import Pipeline, Stage, Step, pipelines_of
from ranking_core.settings import load_settings


def declare_dag(pipeline: Pipeline, stage: Stage) -> DAG:
    is_scrape = stage.steps[0].job == "scrape"
    schedule: Any = in_new_york(stage.cron, at_once=is_scrape or not stage.follows)
    if stage.follows:
        assets: Any = reduce(or_, (Asset(f"{pipeline.name}_{asset}") for asset in stage.follows))
        schedule = AssetOrTimeSchedule(timetable=schedule, assets=assets)
    timeout = timedelta(hours=4 if any(step.is_slow for step in stage.steps) else 1)
    name = f"{pipeline.name}_{stage.name}"
    with DAG(
        name, schedule=schedule, doc_md=cleandoc(stage.doc), **dag_defaults(pipeline.name, timeout=timeout)
    ) as dag:
        tasks = {step.name: declare_task(pipeline, stage, step) for step in stage.steps}
        waits = {step.name: step.after for step in stage.steps if step.after in tasks}
        for later, earlier in waits.items():
            tasks[str(earlier)] >> tasks[later]
        if is_scrape and waits:
            list(tasks.values()) >> EmptyOperator(
                task_id="loaded", doc_md="Fails the run if a task has failed."
            )
    return dag


def declare_task(pipeline: Pipeline, stage: Stage, step: Step) -> Any:
    @task(
        task_id=step.name,
        doc_md=step.doc,
        outlets=[Asset(f"{pipeline.name}_{step.asset}")] if step.asset else [],
        trigger_rule=TriggerRule.ALL_DONE if step.job == "scrape" else TriggerRule.ALL_SUCCESS,
        priority_weight=10 if step == stage.steps[0] else 1,
    )
    def run() -> list[str]:
        """Its assets carry the outcome, and the run's dates for the DAGs that follow."""
        from ranking_core.jobs.night import run_step

        days, outcome, airflow = as_of_dates(), [], get_current_context()
        for day in days:
            with job_context(day) as context:
                outcome += run_step(context, step, pipeline.leagues)
        extra: dict[str, Any] = {
            "as_of": [day.isoformat() if day else "" for day in days],
            "outcome": outcome,
        }
        for outlet in airflow["outlets"]:
            airflow["outlet_events"][outlet].extra = extra
        return outcome

    return run()


for pipeline in pipelines_of(load_settings().leagues):
    for stage in pipeline.stages:
        declare_dag(pipeline, stage)
