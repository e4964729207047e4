"""Commands that bring data in."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from ranking_core.cli.arguments import AsOf, Leagues, OutputFormat, day_option, job_context
from ranking_core.errors import InputError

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
    first: Annotated[date | None, day_option("--from", "The first day to fetch.")] = None,
    last: Annotated[date | None, day_option("--to", "The last day. Default: today.")] = None,
    league: Leagues = None,
    refetch: Annotated[
        bool,
        typer.Option(
            "--refetch",
            help="Ask again for what has a problem, and this season's scores. With --from, for everything.",
        ),
    ] = False,
) -> None:
    """Fetch a span of history. Run it again to resume."""
    from ranking_core.jobs.ingest.scrape import refetch_problems, scrape_span

    if not first and (last or not refetch):
        raise InputError(
            "Give the first day to fetch with --from, or --refetch alone for what has a problem."
        )
    with job_context() as context:
        leagues = context.settings.leagues_named(league)
        summary = (
            scrape_span(context, leagues, first, last, refetch)
            if first
            else refetch_problems(context, leagues)
        )
    print(f"Scraped {summary}." + f" {NEXT_STEP}" * bool(summary.changed.total()))


@app.command("import")
def import_(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders.")] = None,
    league: Annotated[
        str | None, typer.Option(help="Whose files they are. Default: the one that each fits.")
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="THEIRS=OURS", help="What a heading means. Repeat for several."),
    ] = None,
    override: Annotated[bool, typer.Option("--override", help="The files win over every source.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")
    ] = False,
    undo: Annotated[
        str | None, typer.Option(metavar="ID", help="Take back an import of rankings.imports, or `last`.")
    ] = None,
) -> None:
    """Load files, or take one back. Each file's header tells its kind."""
    if bool(paths) == bool(undo) or (undo and (league or column or override)):
        raise InputError(
            "Give files to import, or else --undo with an import's id or `last`, and no file's options."
        )
    with job_context() as context:
        if undo:
            from ranking_core.jobs.ingest.undo import undo_import

            print(f"{'Would undo' if dry_run else 'Undid'} {undo_import(context, undo, dry_run)}.")
            return
        from ranking_core.jobs.ingest.import_files import ImportOptions, import_files
        from ranking_core.sources.files import parse_columns

        named = context.settings.league(league) if league else None
        summary = import_files(
            context, paths or [], ImportOptions(named, parse_columns(column or []), override, dry_run)
        )
    print(f"Would import {summary}. Nothing was changed." if dry_run else f"Imported {summary}. {NEXT_STEP}")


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
