"""The `rankings` command."""

import logging
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from ranking_core.cli import commands
from ranking_core.errors import RankingsError
from ranking_core.text import for_terminal

# Typer's own tracebacks show local variables, and those can hold passwords.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)


@app.callback()
def options(
    demo: Annotated[bool, typer.Option("--demo", help="Use the demo's simulated database.")] = False,
) -> None:
    """Nightly power rankings and forecasts for basketball, cricket and any league with scores."""
    if demo:
        os.environ["RANKINGS_DEMO"] = "true"


class _PlainText(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return for_terminal(super().format(record))


def main() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_PlainText())
    logging.getLogger("ranking_core").addHandler(handler)
    logging.getLogger("ranking_core").setLevel(logging.INFO)
    logging.raiseExceptions = False  # On a full disk, each line of a log would become a traceback.
    try:
        app()
    except Exception as error:
        if not isinstance(shown := _explained(error), RankingsError):
            raise
        sys.exit(for_terminal(f"Error: {shown}"))


def _explained(error: Exception) -> Exception:
    from ranking_core.jobs.operate.failures import explained
    from ranking_core.settings import load_settings

    try:
        return explained(error, load_settings())
    except RankingsError, OSError:  # The settings, or the home, cannot be read.
        return error
