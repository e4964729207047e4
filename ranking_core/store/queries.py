"""A module's SQL is in the folder `queries/MODULE` beside it, a statement or a few in each file."""

from collections.abc import Callable
from functools import cache
from pathlib import Path


def queries_of(module_file: str) -> Callable[[str], str]:
    """Gives a function from a query's name to its text."""
    folder = Path(module_file).parent / "queries" / Path(module_file).stem
    return cache(lambda name: (folder / f"{name}.sql").read_text(encoding="utf-8"))
