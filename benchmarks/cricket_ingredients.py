"""What each ingredient of cricket's `power` adds: the rise in men's log loss when it is taken out.

Run as `python -m benchmarks.cricket_ingredients [DATA] [--since YEAR] [--scored-from YEAR]`. Each variant is
fitted once, on the years before those scored.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

import pandas as pd
import typer
from threadpoolctl import threadpool_limits

from benchmarks.cricket_matches import Data, Since, imported_matches
from benchmarks.imported import DATA
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import Evidence
from ranking_core.methods.core.accuracy import log_losses
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.cricket.power import METHOD
from ranking_core.store.facts.evidence import read_evidence, stored_seasons

NOTHING = 1e-6
"""For a parameter whose logarithm is taken."""


class Variant(NamedTuple):
    fixed: Parameters
    games: Callable[[Evidence], pd.DataFrame] = lambda evidence: evidence.games


def _without_margins(evidence: Evidence) -> pd.DataFrame:
    """Every win is by a usual margin."""
    games = evidence.games
    return games.assign(
        margin_runs=0.0, margin_wickets=6.0, result=games["result"].replace("innings", "runs")
    )


WITHOUT = {
    "margins": Variant({}, _without_margins),
    "home advantage": Variant({}, lambda evidence: evidence.games.assign(is_neutral=True)),
    "travel": Variant({"travel_sd": 0.0}),
    "foreign conditions": Variant({"foreign_sd": 0.0}),
    "the other formats": Variant({}, lambda evidence: evidence.played),
    "a part for each format": Variant({"format_sd": NOTHING}),
    "form": Variant({"form_sd": NOTHING}),
    "a low start for associates": Variant({"qualifier_start": 0.0, "newcomer_start": 0.0}),
}


def log_loss(variant: Variant, seasons: Sequence[Evidence], scored_from: int, rounds: int) -> float:
    seasons = [replace(evidence, games=variant.games(evidence)) for evidence in seasons]
    earlier = [evidence for evidence in seasons if evidence.season < scored_from][-METHOD.fit_seasons :]
    parameters = {**METHOD.defaults, **variant.fixed}
    for _ in range(rounds if earlier else 0):
        parameters = {**METHOD.fit(earlier, parameters), **variant.fixed}
    losses = log_losses(METHOD.rate, seasons, parameters)
    return float(losses[losses.index >= pd.Timestamp(scored_from, 1, 1)].mean())


def main(
    data: Data = DATA,
    since: Since = 1990,
    scored_from: Annotated[int, typer.Option(min=1877, max=2022, help="The first year scored.")] = 2015,
    rounds: Annotated[int, typer.Option(min=0, help="Of fitting, each from the last one's result.")] = 3,
) -> None:
    table = {}
    with imported_matches(data, since) as context, threadpool_limits(1):
        database = context.database
        for league in map(shipped().__getitem__, shipped()["test-men"].family):
            seasons = [read_evidence(database, league, season) for season in stored_seasons(database, league)]
            whole = log_loss(Variant({}), seasons, scored_from, rounds)
            table[league.name] = {"log loss with everything": whole} | {
                f"rise without {name}": log_loss(variant, seasons, scored_from, rounds) - whole
                for name, variant in WITHOUT.items()
            }
    print(pd.DataFrame(table).round(4).to_string())


if __name__ == "__main__":
    typer.run(main)
