"""Alerts about the data: one for each kind of error in a league, and one for each overdue source."""

import logging
from collections import defaultdict
from typing import Any

from ranking_core.jobs.context import Context
from ranking_core.jobs.health.checks import check_data
from ranking_core.jobs.health.summary import sentences
from ranking_core.jobs.operate.alerts import send_once
from ranking_core.store.admin import alerts
from ranking_core.store.facts.coverage import new_nations
from ranking_core.store.health.problems import open_problems, retire_leagues
from ranking_core.store.ingest import watermarks

log = logging.getLogger(__name__)

TOLD_BY_THE_FAILED_RUN = "source_failing"


def report_problems(context: Context) -> list[str]:
    """Gives the titles of the open errors. Each has one alert, and no more until it has been mended."""
    database, settings = context.database, context.settings
    watermarks.retire_pipelines(database, {league.pipeline for league in settings.leagues})
    retire_leagues(database, settings.leagues)
    check_data(context, settings.leagues)
    by_title = defaultdict[str, list[Any]](list)
    for problem in open_problems(database, settings.leagues):
        if problem.severity == "error" and problem.kind != TOLD_BY_THE_FAILED_RUN:
            by_title[_title(problem)].append(problem)
    alerts.clear_problems_but(database, list(by_title))
    for title, problems in by_title.items():
        message = "\n".join(sentences(problems))
        log.warning("%s", message)
        if settings.alert_url:
            send_once(database, settings, title, message, None)
    return list(by_title)


def report_new_nations(context: Context) -> None:
    """One alert for each, ever: it may be an old nation under a name that we do not know."""
    database, settings = context.database, context.settings
    for name, matches in new_nations(database).items():
        message = f"It has {matches:,} of the cricket matches. Check that it is not another's name."
        log.warning("%s is a new nation. %s", name, message)
        if settings.alert_url:
            send_once(database, settings, f"{name} is a new nation", message, None)


def _title(problem: Any) -> str:
    if problem.source:
        return f"{problem.source} is stale"
    return f"{problem.league} has a problem: {problem.kind.replace('_', ' ')}"
