"""The command that plays out a season."""

from datetime import date
from itertools import groupby
from typing import Annotated

import typer

from ranking_core.cli.arguments import AsOf, FormatOption, League, OutputFormat, day_option, job_context
from ranking_core.errors import InputError

app = typer.Typer()

# What a table shows, under headings short enough for a terminal.
COLUMNS = {
    "place": ("place", ""),
    "team": ("team", ""),
    "W": ("wins", ""),
    "L": ("losses", ""),
    "wins": ("expected_wins", ".1f"),
    "low": ("wins_low", ""),
    "high": ("wins_high", ""),
    "play-in": ("play_in_probability", ".1%"),
    "playoffs": ("playoff_probability", ".1%"),
    "title": ("title_probability", ".1%"),
    "market": ("market_title_probability", ".1%"),
    "tiebreaker": ("tiebreaker", ""),
}


@app.command()
def simulate(
    league: League = None,
    as_of: AsOf = None,
    first: Annotated[date | None, day_option("--from", "Fill in history from this morning on.")] = None,
    seasons: Annotated[int, typer.Option(help="How many times to play the season out.")] = 50_000,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Publish a league's standings and season odds, and print them."""
    from ranking_core.cli.output import print_rows, warn_if_simulated
    from ranking_core.jobs.publish import simulate as job

    with job_context(as_of) as context:
        chosen = context.settings.league(league)
        outcome = (
            job.simulate_span(context, chosen, first, seasons)
            if first
            else job.simulate(context, chosen, seasons)
        )
    if isinstance(outcome, job.Skipped):
        raise InputError(outcome.reason)
    warn_if_simulated(outcome.rows[0]["is_simulated"])
    if output != OutputFormat.TABLE:
        print_rows(outcome.rows, output)
        return
    styles = {heading: style for heading, (_, style) in COLUMNS.items()}
    if not outcome.season_format.rules.has_play_in:
        del styles["play-in"]
    for group, teams in groupby(outcome.rows, lambda row: outcome.season_format.groups[row["team"]]):
        rows = [{heading: row[name] for heading, (name, _) in COLUMNS.items()} for row in teams]
        title = f"{group or chosen.title} as of {outcome.as_of}, over {seasons:,} seasons"
        print_rows(rows, output, title, styles)
