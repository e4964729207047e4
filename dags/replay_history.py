"""
### Replay history

Writes again the ratings and forecasts of a span of dates, as `rankings rate --from --to` does. There is a
task per league and method. They share nothing but Postgres, so they spread over all workers. Live forecasts
stay as they are.

**To recover:** clear the failed tasks. Each is one transaction.
"""

from datetime import date
from typing import Any

from airflow.sdk import DAG, task
from rankings_airflow.defaults import dag_defaults, declared_settings, prefixed
from rankings_airflow.forms import answers, asked_span, leagues_field, span_fields
from rankings_airflow.tasks import job_context, tell

FORM = span_fields() | leagues_field()

with DAG(prefixed("replay_history"), schedule=None, doc_md=__doc__, **dag_defaults("history", FORM)):

    @task
    def plan_leagues() -> Any:
        """The span of each chosen league that has games. It fails if there are none to replay."""
        from msgspec import to_builtins

        from ranking_core.jobs.evaluate.backtest import played_spans
        from ranking_core.jobs.publish.replay import plan_replays

        with job_context() as context:
            named, (first, last) = answers()["leagues"], asked_span()
            leagues = context.settings.leagues_named(named)
            played_spans(context, leagues, first, last, any_will_do=not named)
            return to_builtins(plan_replays(context.on(last) if last else context, leagues, first))

    @task
    def list_methods(replays: Any) -> list[dict[str, str]]:
        """Each of those leagues with each of its methods."""
        return [
            {"league": league, "method": method, "first": first, "last": last}
            for league, first, last, _ in replays
            for method in declared_settings().league(league).methods
        ]

    # History can wait, so a night's scraping and ranking go first.
    @task(map_index_template="{{ task.op_kwargs.league }} {{ task.op_kwargs.method }}", priority_weight=-1)
    def rate_method(league: str, method: str, first: str, last: str) -> None:
        """Rates one league by one method."""
        from ranking_core.jobs.publish.rate import rate_span

        with job_context() as today:
            context = today.on(date.fromisoformat(last))
            rate_span(context, context.settings.league(league), date.fromisoformat(first), [method])

    @task
    def record_leagues(replays: Any) -> None:
        """Marks the span as rated."""
        from msgspec import convert

        from ranking_core.jobs.publish.replay import Replay, finish_replay

        planned = convert(replays, list[Replay])
        with job_context() as context:
            for replay in planned:
                finish_replay(context, replay)
        tell(*(f"Rated again: {replay}." for replay in planned))

    replays = plan_leagues()
    rate_method.expand_kwargs(list_methods(replays)) >> record_leagues(replays)
