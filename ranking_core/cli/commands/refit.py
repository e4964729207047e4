"""Fits the methods' parameters."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from ranking_core.cli.arguments import Leagues, day_option, job_context
from ranking_core.errors import InputError

app = typer.Typer()


@app.command()
def refit(
    league: Leagues = None,
    method: Annotated[list[str] | None, typer.Option(help="Repeat for several. Default: all.")] = None,
    through: Annotated[
        date | None, day_option("--through", "The last day to use. Default: yesterday.")
    ] = None,
    each_season: Annotated[
        bool, typer.Option("--each-season", help="Fit at the end of every season, into files instead.")
    ] = False,
    to_folder: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where --each-season writes LEAGUE/METHOD.csv.")
    ] = None,
) -> None:
    """Fit each method again, and keep the new parameters if they do no worse on unseen games."""
    from ranking_core.jobs.evaluate import refit as job
    from ranking_core.leagues import chosen_methods

    if each_season != (to_folder is not None):
        raise InputError("--each-season and --to-folder go together.")
    with job_context() as context:
        for its_league, name in chosen_methods(context.settings.leagues_named(league), method):
            if to_folder:
                job.write_season_fits(context, its_league, name, to_folder, through)
            else:
                job.refit(context, its_league, name, through)
