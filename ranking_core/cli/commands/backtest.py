"""Compares the methods on past games."""

from datetime import date
from typing import Annotated, Any

import typer

from ranking_core.cli.arguments import FormatOption, League, OutputFormat, day_option, job_context

app = typer.Typer()

DECIMALS = {"accuracy": 4, "brier": 4, "log_loss": 4, "margin_rmse": 2}
STYLES = {
    "method": "",
    "games": ",",
    **{measure: f".{places}f" for measure, places in DECIMALS.items()},
    "calibration_slope": ".2f",
}


@app.command()
def backtest(
    league: League = None,
    first: Annotated[date | None, day_option("--from", "Default: the first stored game.")] = None,
    last: Annotated[date | None, day_option("--to", "Default: the last.")] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(help="A method, market or an outside forecaster. Repeat for several. Default: all."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(help="Whom differences are from. Default: the first method.")
    ] = None,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Compare forecasts on the same past games, rating whatever is not rated yet."""
    from ranking_core.cli.output import print_rows, warn_if_simulated
    from ranking_core.jobs.evaluate import backtest as job

    with job_context() as context:
        chosen = context.settings.league(league)
        result = job.backtest(context, chosen, first, last, method, against)
    warn_if_simulated(result.is_simulated)
    rows = result.rows()
    print_rows(
        rows, output, f"{chosen.name}: games with a winner, {result.span.first} to {result.span.last}", STYLES
    )
    if output == OutputFormat.TABLE:
        differences = [
            {"method": row["method"], **{measure: _difference(row, measure) for measure in DECIMALS}}
            for row in rows
            if row["method"] != row["against"]
        ]
        print_rows(differences, output, f"\nEach less {rows[0]['against']}, with a paired 95% interval")


def _difference(row: dict[str, Any], measure: str) -> str | None:
    mean, low, high = (row[f"{measure}_difference{end}"] for end in ("", "_low", "_high"))
    style = f"+.{DECIMALS[measure]}f"
    if mean is None:
        return None
    return f"{mean:{style}}" + ("" if low is None else f" ({low:{style}} to {high:{style}})")
