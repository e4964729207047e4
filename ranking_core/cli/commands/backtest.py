"""Compares the methods on past games."""

from datetime import date
from typing import Annotated

import typer

from ranking_core.cli.arguments import FormatOption, League, OutputFormat, day_option, job_context

app = typer.Typer()


@app.command()
def backtest(
    league: League = None,
    first: Annotated[date | None, day_option("--from", "Default: the first stored game.")] = None,
    last: Annotated[date | None, day_option("--to", "Default: the last.")] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(
            help="A method, market, opening_line or an outside forecaster. Repeat for several. Default: all."
        ),
    ] = None,
    against: Annotated[
        str | None, typer.Option(help="Whom differences are from. Default: the first method.")
    ] = None,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Compare forecasts on the same past games, rating whatever is not rated yet."""
    from ranking_core.cli.comparison_table import print_comparison
    from ranking_core.cli.output import warn_if_simulated
    from ranking_core.jobs.evaluate import backtest as job

    with job_context() as context:
        chosen = context.settings.league(league)
        result = job.backtest(context, chosen, first, last, method, against)
    warn_if_simulated(result.is_simulated)
    print_comparison(chosen.name, result, output)
