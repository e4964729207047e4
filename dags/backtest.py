"""
### Backtest

Compares the methods on the same past games, as `rankings backtest` does. Missing forecasts are made by a task
per league and method. The tasks share nothing but Postgres. The run's note has the best of each
league, and the log and the XCom of `compare_methods` have its whole table.

**To recover:** clear the failed tasks. Each is one transaction.
"""

from datetime import date
from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, task
from rankings_airflow.defaults import dag_defaults, prefixed
from rankings_airflow.forms import answers, asked_span, leagues_field, methods_field, span_fields
from rankings_airflow.tasks import job_context, tell

if TYPE_CHECKING:
    from ranking_core.jobs.evaluate.backtest import Span

FORM = span_fields() | leagues_field() | methods_field()


def _span(dates: list[str]) -> Span:
    from ranking_core.jobs.evaluate.backtest import Span

    return Span(*map(date.fromisoformat, dates))


with DAG(prefixed("backtest"), schedule=None, doc_md=__doc__, **dag_defaults("history", FORM)):

    @task
    def list_leagues() -> list[dict[str, Any]]:
        """Each chosen league with its chosen methods. One that was not named may have no games."""
        from ranking_core.jobs.evaluate.backtest import played_spans
        from ranking_core.leagues import chosen_methods

        with job_context() as context:
            named = answers()["leagues"]
            pairs = chosen_methods(context.settings.leagues_named(named), answers()["methods"])
            spans = played_spans(context, list(dict(pairs)), *asked_span(), any_will_do=not named)
        if idle := [league.name for league in dict(pairs) if league not in spans]:
            tell(f"No games in the span: {', '.join(idle)}.")
        return [
            {
                "league": league.name,
                "methods": [method for owner, method in pairs if owner == league],
                "dates": list(map(str, span)),
            }
            for league, span in spans.items()
        ]

    @task
    def list_methods(leagues: Any) -> list[dict[str, Any]]:
        """Each of those leagues with each of those methods."""
        return [
            {"league": chosen["league"], "method": method, "dates": chosen["dates"]}
            for chosen in leagues
            for method in chosen["methods"]
        ]

    @task(map_index_template="{{ task.op_kwargs.league }} {{ task.op_kwargs.method }}", priority_weight=-1)
    def forecast_games(league: str, method: str, dates: list[str]) -> None:
        """Rates what is missing or out of date in the span."""
        from ranking_core.jobs.evaluate.backtest import forecast_missing

        with job_context() as context:
            forecast_missing(context, context.settings.league(league), [method], _span(dates))

    @task(map_index_template="{{ task.op_kwargs.league }}")
    def compare_methods(league: str, methods: list[str], dates: list[str]) -> list[dict[str, Any]]:
        """One league's scores. With no method named, the market and outside forecasters join in."""
        from ranking_core.cli.comparison_table import print_comparison
        from ranking_core.jobs.evaluate.backtest import compare_stored

        with job_context() as context:
            named = methods if answers()["methods"] else None
            comparison = compare_stored(
                context.database, context.settings.league(league), _span(dates), named
            )
        print_comparison(league, comparison, measures=["log_loss"])
        tell(f"{league}: {comparison.headline()}", page=f"?league={league}&date={dates[1]}")
        return comparison.rows()

    leagues = list_leagues()
    forecast_games.expand_kwargs(list_methods(leagues)) >> compare_methods.expand_kwargs(leagues)
