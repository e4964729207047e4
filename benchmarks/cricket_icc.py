"""Compares `icc`, as `rankings rate` publishes it, with the ICC's own tables from 2005 on.

Run as `python -m benchmarks.cricket_icc [DATA] [--since YEAR] [--scored-from YEAR]`.
"""

from datetime import date, timedelta
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer
from scipy.stats import kendalltau

from benchmarks.cricket_matches import Data, Since, imported_matches
from benchmarks.imported import DATA
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.rate import rate_span
from ranking_core.leagues import shipped
from ranking_core.leagues.cricket.nations import nation

ONE_DAY = timedelta(days=1)


def published_tables(data: Path) -> pd.DataFrame:
    """A row per table and team. A table counts the matches of its own date, so it is as of the next."""
    yearly = pd.read_csv(data / "cricket/icc_tables.csv", parse_dates=["date"])
    yearly = yearly.assign(league=yearly["format"].str.lower() + "-" + yearly["gender"], kind="year-end")
    monthly = pd.read_csv(data / "cricket/icc_test_monthly.csv")
    month = pd.to_datetime(monthly["year"].astype(str) + monthly["month"], format="%Y%B")
    monthly = monthly.assign(date=month + pd.offsets.MonthEnd(0), league="test-men", kind="monthly")
    tables = pd.concat([yearly, monthly], ignore_index=True)
    return tables.assign(as_of=(tables["date"] + ONE_DAY).dt.date, team=tables["team"].map(nation))


def agreement(context: Context, data: Path, scored_from: int) -> pd.DataFrame:
    """By league: means over the tables, each taken over the teams that both list."""
    published = published_tables(data).query(f"date.dt.year >= {scored_from}")
    for name, tables in published.groupby("league"):
        rate_span(
            context.on(tables["as_of"].max()), shipped()[str(name)], date(scored_from - 1, 1, 1), ["icc"]
        )
    rows = []
    for (league, kind, as_of), table in published.groupby(["league", "kind", "as_of"]):
        query = "select team, rating from rankings.on_date(%(league)s, %(as_of)s, 'icc')"
        ours = (
            table["team"].map(dict(context.database.rows(query, {"league": league, "as_of": as_of}))).dropna()
        )
        theirs = table["rating"][ours.index]
        tau, error = kendalltau(ours, theirs).statistic, (ours - theirs).abs().mean()
        rows.append((league, kind, tau, error, len(ours) / len(table)))
    scores = pd.DataFrame(rows, columns=["league", "kind", "tau", "rating_error", "share_listed"])
    groups = scores.groupby(["league", "kind"])
    return groups.mean().assign(tables=groups.size())


def main(
    data: Data = DATA,
    since: Since = 1877,
    scored_from: Annotated[int, typer.Option(min=2005, max=2022, help="The first year compared.")] = 2005,
) -> None:
    with imported_matches(data, since) as context:
        print(agreement(context, data, max(since, scored_from)).round(3).to_string())


if __name__ == "__main__":
    typer.run(main)
