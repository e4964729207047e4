"""Scores the cricket forecasts that `rankings rate` writes to `rankings.predictions`, under the shipped fits.

Run as `python -m benchmarks.cricket_accuracy [DATA] [--since YEAR] [--scored-from YEAR]`.
"""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from benchmarks.cricket_matches import Data, Since, imported_matches
from benchmarks.imported import DATA
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.rate import rate_span
from ranking_core.leagues import shipped
from ranking_core.leagues.method_names import BUILT_IN
from ranking_core.methods.core.accuracy import calibration_slope
from ranking_core.store.frames import read_frame

SCORED_LEAGUES = ("test-men", "odi-men", "t20i-men", "odi-women", "t20i-women")
LAST_DAY = date(2022, 12, 31)
FORECASTS = """
    select
        p.league, p.method, p.game_date, g.result, p.draw_probability,
        p.home_win_probability / (1 - p.draw_probability) as probability,
        g.winner is not null as has_winner, coalesce(g.winner = p.home_team, false) as has_home_won
    from rankings.predictions as p
    inner join rankings.games as g on (g.league, g.game_id) = (p.league, p.game_id)
    where p.game_date between %(first)s and %(last)s and p.method = any(%(methods)s)
        and g.result <> 'no_result'
"""


def forecasts(context: Context, first: date, leagues: Sequence[str], methods: Sequence[str]) -> pd.DataFrame:
    for league in leagues:
        rate_span(context.on(LAST_DAY), shipped()[league], first, methods)
    return read_frame(
        context.database, FORECASTS, {"first": first, "last": LAST_DAY, "methods": list(methods)}
    )


def winner_scores(rows: pd.DataFrame) -> pd.DataFrame:
    """By league and method, on the matches with a winner. The chance of a draw is divided out."""
    rows = rows[rows["has_winner"]]
    winner = rows["probability"].where(rows["has_home_won"], 1 - rows["probability"])
    groups = rows.assign(loss=-np.log(winner), is_right=winner > 0.5).groupby(["league", "method"])
    scores = groups.agg(matches=("loss", "size"), log_loss=("loss", "mean"), accuracy=("is_right", "mean"))
    return scores.assign(slope=[calibration_slope(matches) for _, matches in groups])


def men_together(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["league"].str.endswith("-men")].assign(league="all men's")


def draw_scores(rows: pd.DataFrame) -> pd.DataFrame:
    """By method, on all men's Tests: the forecast and the true share of draws, and the log loss of that."""
    rows = rows[rows["league"] == "test-men"]
    is_draw, chance = rows["result"] == "draw", rows["draw_probability"]
    scores = {"forecast": chance, "drawn": is_draw, "log_loss": -np.log(chance.where(is_draw, 1 - chance))}
    return pd.DataFrame(scores).groupby(rows["method"]).mean()


def main(
    data: Data = DATA,
    since: Since = 1877,
    scored_from: Annotated[int, typer.Option(min=1877, max=2022, help="The first year scored.")] = 2015,
    method: Annotated[list[str] | None, typer.Option(help="Repeat for several. Default: all.")] = None,
) -> None:
    with imported_matches(data, since) as context:
        rows = forecasts(context, date(scored_from, 1, 1), SCORED_LEAGUES, method or BUILT_IN["cricket"])
    print(winner_scores(rows).sort_values(["league", "log_loss"]).round(4).to_string())
    print(f"\n{winner_scores(men_together(rows)).round(4).to_string()}")
    print(f"\nDraws in men's Tests\n{draw_scores(rows).round(4).to_string()}")


if __name__ == "__main__":
    typer.run(main)
