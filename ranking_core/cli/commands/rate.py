"""Commands that rate and forecast."""

from datetime import date
from typing import Annotated

import typer

from ranking_core.cli.arguments import (
    AsOf,
    FormatOption,
    Joining,
    League,
    Leagues,
    Method,
    OutputFormat,
    Without,
    day_option,
    job_context,
)
from ranking_core.text import for_terminal

app = typer.Typer()

FORECAST_STYLES = {
    "home_win_probability": ".1%",
    "draw_probability": ".1%",
    "away_win_probability": ".1%",
    "home_margin": "+z.1f",
    "total": ".1f",
    **{f"{part}_points": "+z.1f" for part in ("teams", "home", "rest", "absences")},
}


@app.command()
def rate(
    first: Annotated[
        date | None, day_option("--from", "Default: the first date missing or out of date.")
    ] = None,
    last: Annotated[date | None, day_option("--to", "Default: today.")] = None,
    league: Leagues = None,
    method: Annotated[list[str] | None, typer.Option(help="Repeat for several. Default: all.")] = None,
) -> None:
    """Write the ratings and forecasts as of each date, and the newest season odds, from stored data."""
    from ranking_core.jobs.publish.catch_up import catch_up

    with job_context(last) as context:
        catch_up(context, context.settings.leagues_named(league), first, method)


@app.command()
def predict(
    home: str,
    away: str,
    league: League = None,
    method: Method = None,
    neutral: Annotated[bool, typer.Option("--neutral", help="Neither side is at home.")] = False,
    without: Without = None,
    joining: Joining = None,
    as_of: AsOf = None,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Forecast any pairing."""
    from ranking_core.cli.output import print_rows, warn_if_simulated
    from ranking_core.jobs.publish.predict import predict_game

    with job_context(as_of) as context:
        chosen = context.settings.league(league)
        row = predict_game(context, chosen, home, away, method, neutral, without or (), as_of, joining or ())
    warn_if_simulated(row["is_simulated"])
    supposed = row.pop("supposed", [])
    if output != OutputFormat.TABLE:
        print_rows([row], output)
        return
    lines = [
        {
            "forecast": name,
            "value": format(row[name], style).rjust(6),
            "baseline": format(row[f"baseline_{name}"], style).rjust(8) if supposed else None,
        }
        for name, style in FORECAST_STYLES.items()
        if row.get(name) is not None and (name != "draw_probability" or row[name])
    ]
    print(*(for_terminal(f"If {sentence}\n") for sentence in supposed), sep="", end="")
    place = "on neutral ground against" if neutral else "at home to"
    print_rows(
        lines, output, f"{row['home_team']} {place} {row['away_team']}: {row['method']} as of {row['as_of']}"
    )
