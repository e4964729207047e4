"""Prints rows as a table, CSV or JSON. Scraped text stays text in a terminal and in a spreadsheet."""

import csv
import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ranking_core.cli.arguments import OutputFormat
from ranking_core.text import for_spreadsheet, for_terminal

Row = Mapping[str, Any]


def print_rows(
    rows: Sequence[Row], output: OutputFormat, title: str = "", styles: Mapping[str, str] | None = None
) -> None:
    """`styles` gives the columns that a table shows, each with its format. CSV and JSON have them all."""
    if output == OutputFormat.JSON:
        print(json.dumps(rows, default=str, indent=2))
    elif output == OutputFormat.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([rows[0], *(map(for_spreadsheet, row.values()) for row in rows)] if rows else [])
    elif rows:
        print(for_terminal(title))
        _print_table(rows, styles or dict.fromkeys(rows[0], ""))


def warn_if_simulated(is_simulated: bool) -> None:
    if is_simulated:
        print("Simulated: this is the demo's invented world.", file=sys.stderr)


def _print_table(rows: Sequence[Row], styles: Mapping[str, str]) -> None:
    """Padded here, because loading and running Rich's tables would be a fifth of `rankings show`."""
    columns = [_column(name, [row.get(name) for row in rows], style) for name, style in styles.items()]
    for cells in zip(*filter(None, columns), strict=True):
        print("   ".join(cells).rstrip())


def _column(name: str, values: Sequence[Any], style: str) -> list[str]:
    """The heading, a rule and the cells, all of one width. Nothing, for a column without values."""
    if all(value is None for value in values):
        return []
    cells = ["" if value is None else for_terminal(format(value, style)) for value in values]
    width = max(map(len, [name, *cells]))
    pad = str.rjust if any(isinstance(value, int | float) for value in values) else str.ljust
    return [pad(cell, width) for cell in (name, "-" * width, *cells)]
