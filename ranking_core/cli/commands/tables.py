"""The table reference."""

import typer

from ranking_core.settings import load_settings

app = typer.Typer()


@app.command()
def tables() -> None:
    """Describe every published table and column, as Markdown."""
    from ranking_core.jobs.operate.describe import table_reference
    from ranking_core.jobs.session import open_database

    with open_database(load_settings()) as database:
        print(table_reference(database), end="")
