"""The table reference."""

import typer

from ranking_core.cli.arguments import job_context

app = typer.Typer()


@app.command()
def tables() -> None:
    """Describe every published table and column, as Markdown."""
    from ranking_core.jobs.operate.describe import table_reference

    with job_context() as context:
        print(table_reference(context.database), end="")
