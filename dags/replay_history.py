"""
### Replay history

Writes again the ratings and forecasts of a span of dates, as `rankings rate --from --to` does. There is a task
per league and method. They share nothing but Postgres, so they spread over all workers. Live forecasts stay.

**To recover:** clear the failed tasks. Each is one transaction.
"""

from datetime import date
from typing import Any

from airflow.sdk import DAG, Param, get_current_context, task
from wiring import dag_defaults, day_param, job_settings

PARAMS: dict[str, Any] = {
    "from": day_param("The first date. Empty: the first with data."),
    "to": day_param("The last date. Empty: today in New York."),
    "leagues": Param(None, type=["null", "array"], items={"type": "string"}, description="Empty: all."),
}

with DAG("replay_history", schedule=None, doc_md=__doc__, **dag_defaults("history") | {"params": PARAMS}):

    @task
    def list_methods() -> list[dict[str, str]]:
        """Each chosen league with each of its methods."""
        from ranking_core.leagues import LEAGUES, league_named

        with job_settings():
            leagues = [league_named(name) for name in get_current_context()["params"]["leagues"] or LEAGUES]
        return [{"league": league.name, "method": method} for league in leagues for method in league.methods]

    # History can wait, so a night's scraping and ranking go first.
    @task(map_index_template="{{ task.op_kwargs.league }} {{ task.op_kwargs.method }}", priority_weight=-1)
    def rate_span(league: str, method: str) -> None:
        """Rates one league by one method."""
        from ranking_core.jobs import rate
        from ranking_core.leagues import LEAGUES

        params = get_current_context()["params"]
        first, last = (date.fromisoformat(params[name]) if params[name] else None for name in ("from", "to"))
        with job_settings() as settings:
            rate.rate_span(settings, LEAGUES[league], first or date.min, last, [method])

    rate_span.expand_kwargs(list_methods())
