"""The fields of the DAGs' forms, and the dates that a run is about."""

import re
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches
from typing import Any

from airflow.sdk import Param, get_current_context

from ranking_core.errors import InputError
from ranking_core.jobs.clock import check_span, day_of, real_today
from rankings_airflow.defaults import declared_settings

LOGICAL_DATE, TODAY, FIRST = "logical date", "today", "first game"


def day_field(what: str) -> Param:
    about = f'{what}, as YYYY-MM-DD, or "{TODAY}" in New York. "{LOGICAL_DATE}" takes the run\'s own.'
    return _date_field(about, LOGICAL_DATE, TODAY)


def as_of_field() -> dict[str, Param]:
    return {"as_of": day_field("The morning to stand on")}


def span_fields() -> dict[str, Param]:
    first = _date_field(f'The first date, as YYYY-MM-DD, or "{FIRST}".', FIRST)
    return {"from": first, "to": day_field("The last date")}


def leagues_field() -> dict[str, Param]:
    return {"leagues": _list_field(league.name for league in declared_settings().leagues)}


def methods_field() -> dict[str, Param]:
    leagues = declared_settings().leagues
    return {"methods": _list_field(name for league in leagues for name in league.available_methods)}


def answers() -> dict[str, Any]:
    """The run's configuration over the defaults, even in an Airflow that is set to ignore it."""
    context = get_current_context()
    fields, given = dict(context["params"]), context["dag_run"].conf or {}
    known = list(context["dag"].params)
    for name in given.keys() - known:
        if near := get_close_matches(name.lower(), known, 1):
            raise InputError(f"This DAG has no parameter {name!r}. Did you mean {near[0]!r}?")
        if re.fullmatch(r"\d{4}-\d\d-\d\d", str(given[name])):
            raise InputError(f"This DAG has no parameter {name!r}. It takes: {', '.join(known)}.")
    return fields | given


def as_of_dates() -> list[date | None]:
    """The run's own date, or those of the runs that triggered it. None is today, and comes last."""
    context = get_current_context()
    run: Any = context["dag_run"]
    extras: list[Any] = [
        event.extra for events in context["triggering_asset_events"].values() for event in events
    ]
    key = "mornings" if run.clear_number else "as_of"  # The first has today's date, where the second has "".
    asked = {day or None for extra in extras for day in extra.get(key) or [None]}
    days = {day and date.fromisoformat(day) for day in asked} or {_asked_day("as_of")}
    return sorted(days, key=lambda day: day or date.max)


def asked_span() -> tuple[date | None, date | None]:
    """None is the first game, or today."""
    first, last = _asked_day("from"), _asked_day("to")
    check_span(first, last)
    return first, last


def logical_day() -> date | None:
    """None is today. A run on its schedule catches up to today however late it is, unless it was cleared."""
    run: Any = get_current_context()["dag_run"]
    is_catching_up = run.run_type == "scheduled" and (not run.clear_number or declared_settings().today)
    if is_catching_up or not run.logical_date:
        return None
    day = day_of(run.logical_date)
    return None if day == real_today() else day


def _asked_day(field: str) -> date | None:
    answer, run = answers()[field], get_current_context()["dag_run"]
    if answer == LOGICAL_DATE and not run.logical_date and field in (run.conf or {}):
        raise InputError(
            "This run has no Logical Date: the form sends a date that does not exist as empty. "
            f'Choose one, or set {field} to a date or to "{TODAY}".'
        )
    if answer in (LOGICAL_DATE, TODAY, FIRST):
        return logical_day() if answer == LOGICAL_DATE else None
    try:
        return date.fromisoformat(answer)
    except TypeError, ValueError:
        raise InputError(f"{field} must be a date, as YYYY-MM-DD, not {answer!r}.") from None


def _date_field(description: str, *words: str) -> Param:
    """Text, and never empty. With a `format` of its own it would be a date picker, which hides a slip."""
    schema: dict[str, Any] = {"if": {"enum": list(words)}, "else": {"format": "date"}}
    return Param(words[0], type="string", description=description, **schema)


def _list_field(names: Iterable[str]) -> Param:
    choices = list(dict.fromkeys(names))
    items = {"type": "string", "enum": choices}
    return Param(None, type=["null", "array"], items=items, examples=choices, description="Empty: all.")
