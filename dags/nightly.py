"""The nightly DAGs: one for each stage of each pipeline, with the id PIPELINE_STAGE.

`ranking_core.jobs.graph` lists their tasks, and the leagues' declarations say which each league gets.
"""

from functools import reduce
from inspect import cleandoc
from operator import or_
from typing import Any

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, Asset, AssetOrTimeSchedule, TriggerRule, get_current_context, task
from rankings_airflow.defaults import dag_defaults, declared_settings, in_new_york, prefixed
from rankings_airflow.forms import as_of_dates, as_of_field
from rankings_airflow.tasks import job_context, skip, tell

from ranking_core.jobs.graph import Pipeline, Stage, Step, pipelines_of


def declare_dag(pipeline: Pipeline, stage: Stage) -> DAG:
    is_scrape = stage.steps[0].job == "scrape"
    schedule: Any = in_new_york(stage.cron, at_once=is_scrape or not stage.follows)
    if stage.follows:
        assets: Any = reduce(or_, (asset_of(pipeline, name) for name in stage.follows))
        schedule = AssetOrTimeSchedule(timetable=schedule, assets=assets)
        if hasattr(
            schedule, "batch_asset_events"
        ):  # From Airflow 3.4, each event would get a run of its own.
            schedule.batch_asset_events = True
    with DAG(
        prefixed(f"{pipeline.name}_{stage.name}"),
        schedule=schedule,
        doc_md=cleandoc(stage.doc),
        **dag_defaults(pipeline.name, as_of_field(), hours=4 if any(s.is_slow for s in stage.steps) else 1),
    ) as dag:
        tasks = {step.name: declare_task(pipeline, stage, step) for step in stage.steps}
        waits = {step.name: step.after for step in stage.steps if step.after in tasks}
        for later, earlier in waits.items():
            tasks[str(earlier)] >> tasks[later]
        if is_scrape and waits:
            list(tasks.values()) >> EmptyOperator(
                task_id="loaded",
                doc_md="Fails the run if a task has failed.",
                trigger_rule=TriggerRule.NONE_FAILED,
            )
    return dag


def declare_task(pipeline: Pipeline, stage: Stage, step: Step) -> Any:
    @task(
        task_id=step.name,
        doc_md=step.doc,
        outlets=[asset_of(pipeline, step.asset)] if step.asset else [],
        trigger_rule=TriggerRule.ALL_DONE if step.job == "scrape" else TriggerRule.ALL_SUCCESS,
        priority_weight=10 if step == stage.steps[0] else 1,
    )
    def run() -> list[str]:
        """Its assets carry the outcome, and the run's dates for the DAGs that follow."""
        from ranking_core.jobs.night import run_step
        from ranking_core.jobs.publish import headlines

        outcome, airflow = [], get_current_context()
        with job_context() as today:
            days = as_of_dates()
            contexts = [today.on(day) if day else today for day in days]
            if step.is_undated and not any(context.clock.is_live for context in contexts):
                skip(f"{step.name} was skipped: its source tells of today, not of {days[-1]}.")
            for context in contexts:
                dated = f"{context.clock.as_of} " if len(days) > 1 else ""
                outcome += [dated + line for line in run_step(context, step, pipeline.leagues)]
            if step.job != "scrape" and step == stage.steps[-1] and contexts[-1].clock.is_live:
                outcome += headlines.of_errors(today, pipeline.leagues)
        mornings = [str(context.clock.as_of) for context in contexts]
        page = f"?league={pipeline.leagues[0].name}&date={mornings[-1]}"
        tell(f"As of {', '.join(mornings)}", *outcome, page=page)
        extra: dict[str, Any] = {
            "as_of": [str(day or "") for day in days],
            "mornings": mornings,
            "outcome": outcome,
        }
        for outlet in airflow["outlets"]:
            airflow["outlet_events"][outlet].extra = extra
        return outcome

    return run()


def asset_of(pipeline: Pipeline, name: str) -> Asset:
    return Asset(prefixed(f"{pipeline.name}_{name}"))


for pipeline in pipelines_of(declared_settings().leagues):
    for stage in pipeline.stages:
        declare_dag(pipeline, stage)
