"""
### Refit

Every Monday, as `rankings refit` does: fits each method again, and keeps the new parameters if they do no
worse on games that neither fit has seen. There is a task per league and method, and its log gives the
verdict. A new fit serves from the next ranking on.

**To recover:** clear the failed tasks, or wait a week. The last fit stays in force meanwhile.
"""

from datetime import date, timedelta

from airflow.sdk import DAG, task
from rankings_airflow.defaults import dag_defaults, in_new_york, prefixed
from rankings_airflow.forms import answers, as_of_dates, as_of_field, leagues_field, methods_field
from rankings_airflow.tasks import job_context, tell

FORM = as_of_field() | leagues_field() | methods_field()

with DAG(
    prefixed("refit"),
    schedule=in_new_york("0 13 * * 1"),
    doc_md=__doc__,
    **dag_defaults("fitting", FORM, hours=2),
):

    @task
    def list_methods() -> list[dict[str, str]]:
        """Each chosen league with each of its chosen methods."""
        from ranking_core.leagues import chosen_methods

        with job_context() as context:
            [day] = as_of_dates()
            through = (context.on(day) if day else context).clock.as_of - timedelta(days=1)
            pairs = chosen_methods(context.settings.leagues_named(answers()["leagues"]), answers()["methods"])
        tell(f"Trials with the games through {through}: {len(pairs)}. A method not named here keeps its fit.")
        return [
            {"league": league.name, "method": method, "through": str(through)} for league, method in pairs
        ]

    # Fits can wait, so a night's scraping and ranking go first.
    @task(map_index_template="{{ task.op_kwargs.league }} {{ task.op_kwargs.method }}", priority_weight=-1)
    def refit_method(league: str, method: str, through: str) -> str:
        """Puts one new fit on trial, and gives the reason for the verdict."""
        from ranking_core.jobs.evaluate.refit import refit

        with job_context() as context:
            verdict = refit(context, context.settings.league(league), method, date.fromisoformat(through))
        if verdict.winner:
            tell(f"New fit: {league} {method}")
        return verdict.reason

    refit_method.expand_kwargs(list_methods())
