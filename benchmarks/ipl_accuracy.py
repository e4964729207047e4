"""Scores the IPL's forecasts as `rankings rate` writes them, under the shipped fits.

Run as `python -m benchmarks.ipl_accuracy [ARCHIVE]`, with Cricsheet's ipl_json.zip.
"""

from datetime import date
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from benchmarks.cricket_accuracy import forecasts, winner_scores
from benchmarks.imported import DATA, imported
from ranking_core.jobs.context import Context, open_context
from ranking_core.jobs.ingest.import_files import import_files
from ranking_core.leagues import shipped

IPL = shipped()["ipl"]
ARCHIVE = DATA.parent / "extra/cricket/ipl_json.zip"
FIRST_UNSEEN_SEASON = 2019
"""The constants for clubs were chosen on the seasons before."""


def scores(context: Context) -> pd.DataFrame:
    """By span and method. `humble` is the share of forecasts from 40 to 60%, and `boldest` the highest."""
    rows = forecasts(context, date(IPL.calendar.first_season, 1, 1), [IPL.name], IPL.methods)
    is_unseen = rows["game_date"].dt.year >= FIRST_UNSEEN_SEASON
    rows = rows.assign(league=is_unseen.map({False: "2008-18", True: "2019-22"}))
    favourite = (0.5 + (rows["probability"] - 0.5).abs()).groupby([rows["league"], rows["method"]])
    table = winner_scores(rows).assign(
        humble=favourite.agg(lambda chances: (chances <= 0.6).mean()), boldest=favourite.max()
    )
    return table.drop(columns="slope").rename_axis(["seasons", "method"])


def main(archive: Annotated[Path, typer.Argument(exists=True, dir_okay=False)] = ARCHIVE) -> None:
    with imported([]) as settings, open_context(settings.replace(league_entries=(IPL.name,))) as context:
        import_files(context, [archive])
        print(scores(context).round(4).to_string())


if __name__ == "__main__":
    typer.run(main)
