"""
### Backtest

Compares the methods on the same past games, as `rankings backtest` does. Missing forecasts are made by a task
per league and method. The tasks share nothing but Postgres. Each league's table is in the log and the XCom of
`compare_methods`.

**To recover:** clear the failed tasks. Each is one transaction.
"""

from datetime import date
from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, get_current_context, task
from wiring import dag_defaults, day_param, job_context, names_param

if TYPE_CHECKING:
    from ranking_core.jobs.evaluate.backtest import Span

PARAMS: dict[str, Any] = {
    "from": day_param("The first date. Empty: the first stored game."),
    "to": day_param("The last date. Empty: the last stored game."),
    "leagues": names_param(),
    "methods": names_param(),
}


def _span(dates: list[str]) -> Span:
    from ranking_core.jobs.evaluate.backtest import Span

    return Span(*map(date.fromisoformat, dates))


with DAG("backtest", schedule=None, doc_md=__doc__, **dag_defaults("history", params=PARAMS)):

    @task
    def list_leagues() -> list[dict[str, Any]]:
        """Each chosen league that has games in the span, with its chosen methods."""
        from ranking_core.jobs.evaluate.backtest import played_span
        from ranking_core.leagues import chosen_methods

        params = get_current_context()["params"]
        first, last = (date.fromisoformat(params[name]) if params[name] else None for name in ("from", "to"))
        with job_context() as context:
            pairs = chosen_methods(context.settings.leagues_named(params["leagues"]), params["methods"])
            return [
                {
                    "league": league.name,
                    "methods": [method for owner, method in pairs if owner == league],
                    "dates": list(map(str, span)),
                }
                for league in dict(pairs)
                if (span := played_span(context, league, first, last))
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
        from ranking_core.jobs.evaluate.backtest import compare_stored

        named = methods if get_current_context()["params"]["methods"] else None
        with job_context() as context:
            comparison = compare_stored(
                context.database, context.settings.league(league), _span(dates), named
            )
        print(comparison.table.to_string(index=False, float_format="{:.4f}".format))
        return comparison.rows()

    leagues = list_leagues()
    forecast_games.expand_kwargs(list_methods(leagues)) >> compare_methods.expand_kwargs(leagues)
