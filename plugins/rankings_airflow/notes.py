"""Writes what each run did in its note. The scheduler calls these hooks for every DAG that it has."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from airflow.listeners import hookimpl

from rankings_airflow import OUTCOME, TAG
from rankings_airflow.page import ADDRESS

if TYPE_CHECKING:
    from airflow.models import DagRun
    from sqlalchemy.orm import Session

MOST_CHARACTERS = 1000
"""The size of Airflow's column. A longer note would be an error in the scheduler."""
LONGEST_LINE = 400
HEADING = "**Outcome**"
CUT_SHORT = "- … The tasks' logs have the rest."


@hookimpl
def on_dag_run_success(dag_run: DagRun, msg: str) -> None:
    _write_note(dag_run)


@hookimpl
def on_dag_run_failed(dag_run: DagRun, msg: str) -> None:
    _write_note(dag_run)


def compose(old_note: str | None, lines: list[str], page: str) -> str | None:
    """What a person wrote above the outcome stays whole, and the outcome gets the room that is left."""
    theirs = (old_note or "").partition(HEADING)[0].rstrip()
    head = f"{theirs}\n\n".lstrip() + f"{HEADING} · [Open the rankings]({page})\n"
    bullets = [f"- {_as_text(line)}" for line in dict.fromkeys(lines)]
    for count in range(len(bullets), -1, -1):
        note = "\n".join([head, *bullets[:count], *[CUT_SHORT] * (count < len(bullets))])
        if len(note) <= MOST_CHARACTERS:
            return note
    return old_note


def _write_note(run: DagRun) -> None:
    from sqlalchemy.orm import object_session

    session = object_session(run)
    if session and run.dag and TAG in run.dag.tags:
        outcomes = list(_outcomes(run, session))
        page = next(filter(None, (outcome.get("page") for outcome in outcomes)), "")
        lines = [line for outcome in outcomes for line in outcome["lines"]]
        run.note = compose(run.note, lines, ADDRESS + page)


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


def _as_text(line: str) -> str:
    """A line can quote a source, which must not become Markdown."""
    words = " ".join(re.sub(r"[\x00-\x1f]", " ", line).split())
    words = words if len(words) <= LONGEST_LINE else words[:LONGEST_LINE] + "…"
    return re.sub(r"[\\`*\[\]<&~$]|\b_|_\b|^[#>+-]", r"\\\g<0>", words)
