"""The command that plays out a season."""

from datetime import date
from typing import Annotated

import typer

from ranking_core.cli.arguments import (
    AsOf,
    FormatOption,
    Joining,
    League,
    OutputFormat,
    Without,
    day_option,
    job_context,
)
from ranking_core.errors import InputError

app = typer.Typer()


@app.command()
def simulate(
    league: League = None,
    as_of: AsOf = None,
    first: Annotated[date | None, day_option("--from", "Fill in history from this morning on.")] = None,
    seasons: Annotated[
        int | None, typer.Option(help="Play the season out this many times, and store nothing.")
    ] = None,
    without: Without = None,
    joining: Joining = None,
    win: Annotated[
        list[str] | None, typer.Option(metavar="TEAM:DATE", help="What if it wins that game. Repeatable.")
    ] = None,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Publish and print a league's standings, season odds and series. A what-if stores nothing."""
    from ranking_core.cli.output import print_rows, warn_if_simulated
    from ranking_core.cli.season_tables import print_season, print_what_if
    from ranking_core.jobs.publish import simulate as job
    from ranking_core.jobs.publish.what_if import Answer, Question, what_if
    from ranking_core.store.admin.instance import is_simulated

    question = Question(without or (), joining or (), win or ())
    if first and (any(question) or seasons is not None):
        raise InputError("--from fills in the published history, so it takes no --seasons and no what-if.")
    with job_context(as_of) as context:
        chosen, is_demo = context.settings.league(league), is_simulated(context.database)
        if any(question):
            outcome: Answer | job.Simulated | job.Skipped = what_if(context, chosen, question, seasons)
        elif first:
            outcome = job.simulate_span(context, chosen, first)
        elif seasons is None:
            outcome = job.simulate(context, chosen)
        else:
            outcome = job.simulate(context, chosen, seasons, publishes=False)
    if isinstance(outcome, job.Skipped):
        raise InputError(outcome.reason)
    warn_if_simulated(is_demo)
    if output != OutputFormat.TABLE:
        print_rows([row | {"is_simulated": is_demo, "league": chosen.name} for row in outcome.rows], output)
    elif isinstance(outcome, Answer):
        print_what_if(chosen, outcome)
    else:
        print_season(chosen, outcome)
