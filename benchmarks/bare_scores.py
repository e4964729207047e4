"""Scores the default method of a user's league beside `elo`, on the NBA's scores of 2014-15 to 2018-19.

Run as `python -m benchmarks.bare_scores [DATA]`.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer
from threadpoolctl import threadpool_limits

from benchmarks.imported import DATA, imported
from ranking_core.jobs.context import open_context
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import Evidence
from ranking_core.methods.core.accuracy import log_losses
from ranking_core.methods.generic import elo, power
from ranking_core.store.facts.evidence import read_evidence

SEASONS = range(2005, 2020)
SCORED = 5


def scores(seasons: Sequence[Evidence], is_fitted: bool) -> dict[str, float]:
    """The log loss of the last `SCORED` seasons. A fit sees only those before them."""
    losses = {}
    for name, method in (("power", power.METHOD), ("elo", elo.METHOD)):
        fit = method.fit(seasons[:-SCORED][-method.fit_seasons :], method.defaults) if is_fitted else {}
        by_game = log_losses(method.rate, seasons, {**method.defaults, **fit})
        losses[name] = float(by_game[by_game.index >= seasons[-SCORED].first_day].mean())
    return losses


def main(data: Annotated[Path, typer.Argument(exists=True, file_okay=False)] = DATA) -> None:
    with imported([data / "nba/team_box"]) as settings, open_context(settings) as context:
        seasons = [read_evidence(context.database, shipped()["nba"], season) for season in SEASONS]
    table = {"untuned": scores(seasons, is_fitted=False), "fitted": scores(seasons, is_fitted=True)}
    print(pd.DataFrame(table).round(4).to_string())


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
