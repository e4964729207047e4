"""
### Refit

Every Monday, as `rankings refit` does: fits each method again, and keeps the new parameters if they do no
worse on games that neither fit has seen. There is a task per league and method, and its log gives the
verdict. A new fit serves from the next ranking on.

**To recover:** clear the failed tasks, or wait a week. The last fit stays in force meanwhile.
"""

from datetime import timedelta
from typing import Any

from airflow.sdk import DAG, get_current_context, task
from wiring import AS_OF, as_of_dates, dag_defaults, in_new_york, job_context, names_param

PARAMS: dict[str, Any] = {
    **AS_OF,
    "leagues": names_param(),
    "methods": names_param(),
}

with DAG(
    "refit",
    schedule=in_new_york("0 13 * * 1"),
    doc_md=__doc__,
    **dag_defaults("fitting", params=PARAMS, timeout=timedelta(hours=2)),
):

    @task
    def list_methods() -> list[dict[str, str]]:
        """Each chosen league with each of its chosen methods."""
        from ranking_core.leagues import chosen_methods

        params = get_current_context()["params"]
        with job_context(*as_of_dates()) as context:
            leagues = context.settings.leagues_named(params["leagues"])
            pairs = chosen_methods(leagues, params["methods"])
        return [{"league": league.name, "method": method} for league, method in pairs]

    # Fits can wait, so a night's scraping and ranking go first.
    @task(map_index_template="{{ task.op_kwargs.league }} {{ task.op_kwargs.method }}", priority_weight=-1)
    def refit_method(league: str, method: str) -> str:
        """Puts one new fit on trial, and gives the reason for the verdict."""
        from ranking_core.jobs.evaluate.refit import refit

        [as_of] = as_of_dates()
        with job_context() as context:
            return refit(
                context, context.settings.league(league), method, as_of and as_of - timedelta(days=1)
            ).reason

    refit_method.expand_kwargs(list_methods())
