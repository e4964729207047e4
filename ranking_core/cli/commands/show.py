"""Commands that read what is published."""

from datetime import date
from typing import Annotated

import typer

from ranking_core.cli.arguments import (
    AsOf,
    FormatOption,
    LeagueArgument,
    Method,
    OutputFormat,
    day_option,
    job_context,
)
from ranking_core.cli.output import print_rows, warn_if_simulated

app = typer.Typer()


@app.command()
def show(
    league: LeagueArgument = None,
    method: Method = None,
    as_of: AsOf = None,
    first: Annotated[
        date | None, day_option("--from", "Compute a ranking of the games from this day on.")
    ] = None,
    teams: Annotated[
        list[str] | None, typer.Option(help="Compute one among these, with commas between.")
    ] = None,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Print a ranking, with each team's record, its week's results and who is out."""
    from ranking_core.cli.ranking_table import print_ranking
    from ranking_core.jobs.publish.team_form import with_form

    with job_context() as context:
        chosen = context.settings.league(league)
        method = chosen.method_named(method)
        if first or teams or method not in chosen.methods:
            from ranking_core.jobs.publish.custom_ranking import compute_ranking

            names = [name for listed in teams or () for name in listed.split(",") if name.strip()]
            rows = compute_ranking(
                context.on(as_of) if as_of else context, chosen, method, as_of, first, names
            )
        else:
            from ranking_core.jobs.operate.status import published_ranking

            rows = published_ranking(context.database, chosen, method, as_of)
        rows = with_form(context.database, chosen, rows, first, is_closed=bool(teams))
    warn_if_simulated(rows[0]["is_simulated"])
    if output == OutputFormat.TABLE:
        print_ranking(rows, chosen)
    else:
        print_rows(rows, output)


@app.command()
def status() -> None:
    """Say how fresh each source and league is. Exits with 1 if something is wrong."""
    from ranking_core.jobs.operate.status import read_status

    with job_context() as context:
        report = read_status(context)
    warn_if_simulated(report.is_simulated)
    moment = "%Y-%m-%d %H:%M %Z"
    feeds = {"league": "", "source": "", "topic": "", "last_success": moment, "data_through": "", "state": ""}
    print_rows(report.feeds, OutputFormat.TABLE, "Sources", feeds)
    print_rows(
        report.leagues, OutputFormat.TABLE, "\nRankings", {"league": "", "as_of": "", "last_success": moment}
    )
    print()
    for note in report.notes:
        print(note)
    print_rows(
        [{"problem": problem} for problem in report.problems], OutputFormat.TABLE, "Something is wrong."
    )
    if report.problems:
        raise typer.Exit(1)
    print("All is well.")
