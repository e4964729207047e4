"""
### Backtest

Compares the methods on the same past games, as `rankings backtest` does. Missing forecasts are made by a task
per league, method and fold: a run of whole seasons, or all of them for a method that carries ratings over.
The tasks share nothing but Postgres. Each league's table is in the log and the XCom of `compare_methods`.

**To recover:** clear the failed tasks. Each fold is one transaction.
"""

from datetime import date
from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, Param, get_current_context, task
from wiring import dag_defaults, day_param, job_settings

if TYPE_CHECKING:
    from ranking_core.jobs.evaluate.backtest import Span

PARAMS: dict[str, Any] = {
    "from": day_param("The first date. Empty: the first stored game."),
    "to": day_param("The last date. Empty: the last stored game."),
    "leagues": Param(None, type=["null", "array"], items={"type": "string"}, description="Empty: all."),
    "methods": Param(None, type=["null", "array"], items={"type": "string"}, description="Empty: all."),
    "folds": Param(2, type="integer", minimum=1, maximum=20, description="At most this many per method."),
}


def _span(dates: list[str]) -> "Span":
    from ranking_core.jobs.evaluate.backtest import Span

    return Span(*map(date.fromisoformat, dates))


with DAG("backtest", schedule=None, doc_md=__doc__, **dag_defaults("history", params=PARAMS)):

    @task
    def list_leagues() -> list[dict[str, Any]]:
        """Each chosen league that has games in the span, with its chosen methods."""
        from ranking_core.jobs.evaluate.backtest import played_span
        from ranking_core.leagues import LEAGUES, chosen_methods, league_named

        params = get_current_context()["params"]
        first, last = (date.fromisoformat(params[name]) if params[name] else None for name in ("from", "to"))
        with job_settings() as settings:
            leagues = [league_named(name) for name in params["leagues"] or LEAGUES]
            pairs = chosen_methods(leagues, params["methods"])
            return [
                {
                    "league": league.name,
                    "methods": [method for owner, method in pairs if owner == league],
                    "dates": list(map(str, span)),
                }
                for league in dict(pairs)
                if (span := played_span(settings, league, first, last))
            ]

    @task
    def list_folds(leagues: Any) -> list[dict[str, Any]]:
        """By date: folds of one method take turns to write, so neighbours in the list should differ."""
        from ranking_core.jobs.evaluate.backtest import folds_of
        from ranking_core.leagues import LEAGUES

        count = get_current_context()["params"]["folds"]
        folds = [
            {"league": chosen["league"], "method": method, "dates": list(map(str, fold))}
            for chosen in leagues
            for method in chosen["methods"]
            for fold in folds_of(LEAGUES[chosen["league"]], method, _span(chosen["dates"]), count)
        ]
        return sorted(folds, key=lambda fold: fold["dates"])

    @task(map_index_template="{{ task.op_kwargs.values() | join(' ') }}", priority_weight=-1)
    def forecast_fold(league: str, method: str, dates: list[str]) -> None:
        """Rates what is missing or out of date in one fold."""
        from ranking_core.jobs.evaluate.backtest import forecast_missing
        from ranking_core.leagues import LEAGUES

        with job_settings() as settings:
            forecast_missing(settings, LEAGUES[league], [method], _span(dates))

    @task(map_index_template="{{ task.op_kwargs.league }}")
    def compare_methods(league: str, methods: list[str], dates: list[str]) -> list[dict[str, Any]]:
        """One league's scores. With no method named, the market and outside forecasters join in."""
        from ranking_core.jobs.evaluate.backtest import compare_stored
        from ranking_core.leagues import LEAGUES

        named = methods if get_current_context()["params"]["methods"] else None
        with job_settings() as settings:
            comparison = compare_stored(settings, LEAGUES[league], _span(dates), named)
        print(comparison.table.to_string(index=False, float_format="{:.4f}".format))
        return comparison.rows()

    leagues = list_leagues()
    forecast_fold.expand_kwargs(list_folds(leagues)) >> compare_methods.expand_kwargs(leagues)
