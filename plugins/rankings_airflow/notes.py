"""Writes what each run did in its note. The scheduler calls these hooks for every DAG that it has."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from airflow.listeners import hookimpl

from rankings_airflow import OUTCOME, TAG
from rankings_airflow.outcome import as_note
from rankings_airflow.page import ADDRESS

if TYPE_CHECKING:
    from airflow.models import DagRun
    from sqlalchemy.orm import Session

FOREMOST = r" FAILED: |^As of |^Needs attention: | stood in for "
"""These lines go first, since only a note's beginning shows at a glance."""


# Pluggy evaluates a hook's annotations, and a name that is missing would break every plugin's listeners.
@hookimpl
def on_dag_run_success(dag_run: Any, msg: str) -> None:
    _write_note(dag_run)


@hookimpl
def on_dag_run_failed(dag_run: Any, msg: str) -> None:
    _write_note(dag_run)


def _write_note(run: DagRun) -> None:
    from sqlalchemy.orm import object_session

    session = object_session(run)
    if session and run.dag and TAG in run.dag.tags:
        outcomes = list(_outcomes(run, session))
        page = next(filter(None, (outcome.get("page") for outcome in outcomes)), "")
        lines = [line for outcome in outcomes for line in outcome["lines"]]
        lines.sort(key=lambda line: not re.search(FOREMOST, line))
        run.note = as_note(run.note, lines, ADDRESS + page)


def _outcomes(run: DagRun, session: Session) -> Iterator[dict[str, Any]]:
    """Failures first, and then the other tasks in the order in which they began."""
    from airflow.models.xcom import XComModel

    rows = session.scalars(XComModel.get_many(run_id=run.run_id, dag_ids=run.dag_id, key=OUTCOME))
    told = {(row.task_id, row.map_index): XComModel.deserialize_value(row) for row in rows}
    tasks = [task for task in run.get_task_instances(session=session) if task.start_date]
    for task in sorted(tasks, key=lambda task: (task.state != "failed", task.start_date)):
        outcome = told.get((task.task_id, task.map_index))
        if not isinstance(outcome, dict):  # None, or a reference to another XCom backend's store.
            outcome = {"lines": []}
        if task.state == "failed":
            name = " ".join(filter(None, (task.task_id, task.rendered_map_index)))
            outcome = {"lines": [f"{name} FAILED: {' '.join(outcome['lines']) or 'see its log.'}"]}
        yield outcome
