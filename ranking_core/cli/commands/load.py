"""Commands that bring data in."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from ranking_core.cli.arguments import AsOf, Leagues, OutputFormat, day_option, job_context

app = typer.Typer()

NEXT_STEP = "`rankings rate` brings the rankings up to date."


@app.command()
def run(as_of: AsOf = None, league: Leagues = None) -> None:
    """One night without Airflow: scrape, rate, simulate."""
    from ranking_core.jobs.context import open_context
    from ranking_core.jobs.night import run_night
    from ranking_core.jobs.operate.alerts import report_success
    from ranking_core.jobs.operate.failures import report_exception
    from ranking_core.settings import load_settings

    settings = load_settings()
    try:
        leagues = settings.leagues_named(league)
        with open_context(settings, as_of) as context:
            run_night(context, leagues)
    except Exception as error:
        report_exception(error, settings, "run")
        raise
    report_success(settings, "run")


@app.command()
def scrape(
    first: Annotated[date, day_option("--from", "The first day to fetch.")],
    last: Annotated[date | None, day_option("--to", "The last day. Default: today.")] = None,
    league: Leagues = None,
) -> None:
    """Fetch a span of history. Run it again to resume."""
    from ranking_core.jobs.ingest.scrape import scrape_span

    with job_context() as context:
        scrape_span(context, context.settings.leagues_named(league), first, last)


@app.command("import")
def import_(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.")],
    league: Annotated[
        str | None, typer.Option(help="Whose files they are. Default: the one that each fits.")
    ] = None,
) -> None:
    """Load files. Each file's header tells its kind."""
    from ranking_core.jobs.ingest.import_files import import_files

    with job_context() as context:
        summary = import_files(context, paths, context.settings.league(league) if league else None)
    print(f"Imported {summary}. {NEXT_STEP}")


@app.command()
def reparse(
    source: Annotated[list[str] | None, typer.Option(help="Default: every source that is on.")] = None,
    since: Annotated[date | None, day_option("--since", "Only replies fetched from this day on.")] = None,
) -> None:
    """Read the saved replies again, without fetching: for after a parser is mended."""
    from ranking_core.jobs.ingest.reparse import reparse_replies

    with job_context() as context:
        print(f"Read {reparse_replies(context, source, since)}. {NEXT_STEP}")


@app.command()
def check_sources(as_of: AsOf = None) -> None:
    """Fetch and parse one small reply from each source that is on. Stores nothing."""
    from ranking_core.cli.output import print_rows
    from ranking_core.jobs.ingest.probe import probe_sources

    with job_context(as_of) as context:
        probes = probe_sources(context)
    rows = [
        {
            "source": p.source,
            "league": p.pipeline,
            "state": "ok" if p.is_working else "FAILED",
            "found": p.found,
        }
        for p in probes
    ]
    print_rows(rows, OutputFormat.TABLE, "Sources")
    if not probes:
        print("No source is switched on.")
    raise typer.Exit(not all(probe.is_working for probe in probes))
