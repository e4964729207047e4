"""Rebuilds the fits that ship in ranking_core/fits, with the record of their inputs.

Run as `python -m benchmarks.shipped_fits LEAGUE [METHOD ...]`. This is the one place that says which files
each league's fits are made from.
"""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.imported import DATA, imported
from benchmarks.morning_reports import with_morning_reports
from ranking_core.jobs.context import open_context
from ranking_core.jobs.evaluate.refit import write_season_fits
from ranking_core.jobs.ingest.import_files import ImportOptions, import_files
from ranking_core.leagues import shipped
from ranking_core.paths import FITS

FILES = {"wnba": "../extra/wnba", "ipl": "../extra/cricket/ipl_json.zip"}
"""From the folder of data. The NBA has its morning reports, and cricket's nations share one file."""


def main(
    name: str,
    methods: Annotated[list[str] | None, typer.Argument()] = None,
    data: Annotated[Path, typer.Option(exists=True, file_okay=False)] = DATA,
    to_folder: Path = FITS,
) -> None:
    league = shipped()[name]
    others = nullcontext([data / FILES.get(name, "cricket/matches.csv.gz")])
    with (
        with_morning_reports(data) if name == "nba" else others as paths,
        imported([]) as settings,
        open_context(settings.replace(league_entries=tuple(league.family))) as context,
    ):
        import_files(context, paths, ImportOptions(league if league.teams else None))
        for method in methods or league.methods:
            write_season_fits(context, league, method, to_folder)


if __name__ == "__main__":
    typer.run(main)
