"""
### Replay history

Writes again the ratings and forecasts of a span of dates, as `rankings rate --from --to` does. There is a
task per league and method. They share nothing but Postgres, so they spread over all workers. Live forecasts
stay as they are.

**To recover:** clear the failed tasks. Each is one transaction.
"""

from datetime import date
from typing import Any

from airflow.sdk import DAG, get_current_context, task
from wiring import dag_defaults, day_param, job_context, names_param

PARAMS: dict[str, Any] = {
    "from": day_param("The first date. Empty: the first with data."),
    "to": day_param("The last date. Empty: today in New York."),
    "leagues": names_param(),
}

with DAG("replay_history", schedule=None, doc_md=__doc__, **dag_defaults("history", params=PARAMS)):

    @task
    def plan_leagues() -> Any:
        """The span of each chosen league that has games."""
        from msgspec import to_builtins

        from ranking_core.jobs.publish.replay import plan_replays

        params = get_current_context()["params"]
        first, last = (date.fromisoformat(params[name]) if params[name] else None for name in ("from", "to"))
        with job_context(last) as context:
            leagues = context.settings.leagues_named(params["leagues"])
            return to_builtins(plan_replays(context, leagues, first))

    @task
    def list_methods(replays: Any) -> list[dict[str, str]]:
        """Each of those leagues with each of its methods."""
        from ranking_core.settings import load_settings

        settings = load_settings()
        return [
            {"league": league, "method": method, "first": first, "last": last}
            for league, first, last, _ in replays
            for method in settings.league(league).methods
        ]

    # History can wait, so a night's scraping and ranking go first.
    @task(map_index_template="{{ task.op_kwargs.league }} {{ task.op_kwargs.method }}", priority_weight=-1)
    def rate_method(league: str, method: str, first: str, last: str) -> None:
        """Rates one league by one method."""
        from ranking_core.jobs.publish.rate import rate_span

        with job_context(date.fromisoformat(last)) as context:
            rate_span(context, context.settings.league(league), date.fromisoformat(first), [method])

    @task
    def record_leagues(replays: Any) -> None:
        """Marks the span as rated."""
        from msgspec import convert

        from ranking_core.jobs.publish.replay import Replay, finish_replay

        with job_context() as context:
            for replay in convert(replays, list[Replay]):
                finish_replay(context, replay)

    replays = plan_leagues()
    rate_method.expand_kwargs(list_methods(replays)) >> record_leagues(replays)
