"""What betting on `power` would have earned on the NBA's history, and whether the slate's chances hold.

    python -m benchmarks.ledger [--running]

With `--running` it reads the service's own database, as it is rated.
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
import pandas as pd

from benchmarks.imported import DATA, imported
from ranking_core.jobs.context import Context, open_context
from ranking_core.jobs.evaluate.backtest import backtest
from ranking_core.methods.core.accuracy import paired_interval
from ranking_core.store.database import Database
from ranking_core.store.frames import read_frame

FIRST_DAY = date(2007, 7, 1)
FIRST_UNSEEN_SEASON = 2020
"""`power`'s ideas and constants were chosen on earlier ones."""
LEAST_EDGES = {"spread": 2, "total": 2, "moneyline": 0.05}

BETS = "select season, price, market, edge, result, profit, closing_line_value from rankings.bets"
# The bet that the ledger refuses: the forecast of the game's own day, at a line that opened before it.
HINDSIGHT = """
    select
        g.season, abs(p.home_margin + o.home_spread) as edge,
        sign((p.home_margin + o.home_spread) * (g.home_score - g.away_score + o.home_spread)) as outcome
    from rankings.opening_lines as o
    inner join rankings.games as g using (league, game_id, home_team)
    inner join rankings.predictions as p using (league, game_id, home_team)
    where p.method = 'power' and g.status = 'final'
"""
SLATES = """
    with days as (
        select distinct game_date as day from rankings.games
        where league = 'nba' and season >= %(season)s and status = 'final'
    )
    select
        s.*, g.home_score - g.away_score + s.market_home_spread as spread_result,
        g.home_score + g.away_score - s.market_total as total_result
    from days
    cross join rankings.slate_on_date('nba', days.day) as s
    inner join rankings.games as g on s.game_id = g.game_id
    where s.price_status = 'closing'
"""


@contextmanager
def rated(data: Path, first: date = FIRST_DAY, last: date | None = None) -> Iterator[Context]:
    files = [data / "nba", data.parent / "extra/nba/opening_lines.csv.gz"]
    with imported(files) as settings, open_context(settings) as context:
        backtest(context, settings.league("nba"), first, last, ["power"])
        yield context


def _era(seasons: pd.Series[int]) -> pd.Series[str]:
    return (seasons >= FIRST_UNSEEN_SEASON).map({False: "tuned on", True: "later"}).rename("seasons")


def ledger(database: Database) -> pd.DataFrame:
    bets = read_frame(database, f"{BETS} where league = 'nba' and not is_live")
    bets = bets[bets["edge"] >= bets["market"].map(LEAST_EDGES)]
    rows = {}
    for key, some in bets.groupby(["price", "market", _era(bets["season"])]):
        results = some["result"].value_counts()
        rows[key] = {
            "bets": len(some),
            "won": results["won"] / (results["won"] + results["lost"]),
            **dict(zip(("return", "low", "high"), paired_interval(some["profit"].to_numpy()), strict=True)),
            "line value": some["closing_line_value"].mean(),
        }
    return pd.DataFrame(rows).T


def hindsight(database: Database) -> pd.DataFrame:
    with database.transaction():
        database.execute("set local enable_nestloop = off")  # Rows that were just rated have no statistics.
        bets = read_frame(database, HINDSIGHT)
    bets = bets.query(f"edge >= {LEAST_EDGES['spread']} and outcome != 0")
    has_won = (bets["outcome"] > 0).groupby(_era(bets["season"]))
    return pd.DataFrame({"bets": has_won.size(), "won": has_won.mean()})


def chances(database: Database, season: int = FIRST_UNSEEN_SEASON) -> pd.DataFrame:
    """For the side of each edge of two points, without pushes; and for pushes, on whole-number lines."""
    slates, rows = read_frame(database, SLATES, {"season": season}), {}
    for market, first in (("spread", "home_cover"), ("total", "over")):
        edge, result, push = (slates[f"{market}_{name}"] for name in ("edge", "result", "push_probability"))
        is_bet = (edge.abs() >= LEAST_EDGES[market]) & (result != 0)
        plain, tempered = slates[f"{first}_probability"] / (1 - push), slates[f"tempered_{first}_probability"]
        rows[market] = {
            "bets": is_bet.sum(),
            "chance": (0.5 + np.sign(edge) * (plain - 0.5))[is_bet].mean(),
            "tempered": (0.5 + np.sign(edge) * (tempered - 0.5))[is_bet].mean(),
            "won": (edge * result > 0)[is_bet].mean(),
            "whole lines": (push > 0).sum(),
            "push chance": push[push > 0].mean(),
            "pushed": (result == 0)[push > 0].mean(),
        }
    return pd.DataFrame(rows).T


def milliseconds(database: Database, query: str) -> float:
    times = []
    for _ in range(31):
        start = perf_counter()
        database.rows(query)
        times.append(1000 * (perf_counter() - start))
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--running", action="store_true")
    with open_context() if parser.parse_args().running else rated(DATA) as context:
        for title, measure in (
            ("The ledger, for edges of 2 points or 5% and more", ledger),
            ("The day's own forecast at the opening spread, which the ledger refuses", hindsight),
            ("The slate's chances at the close, in the later seasons", chances),
        ):
            print(f"{title}\n{measure(context.database).round(4).to_string()}\n")
        for relation in ("slate_on_date('nba', '2022-01-14')", "ledger"):
            print(
                f"{relation}: {milliseconds(context.database, f'select * from rankings.{relation}'):.1f} ms"
            )


if __name__ == "__main__":
    main()
