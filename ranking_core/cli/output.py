"""Prints rows as a table, CSV or JSON. Scraped text stays text in a terminal and in a spreadsheet."""

import csv
import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ranking_core.cli.arguments import Format
from ranking_core.text import for_spreadsheet, for_terminal

Row = Mapping[str, Any]


def print_rows(
    rows: Sequence[Row], output: Format, title: str = "", styles: Mapping[str, str] | None = None
) -> None:
    """`styles` gives the columns that a table shows, each with its format. CSV and JSON have them all."""
    if output == Format.JSON:
        print(json.dumps(rows, default=str, indent=2))
    elif output == Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([rows[0], *(map(for_spreadsheet, row.values()) for row in rows)] if rows else [])
    elif rows:
        print(for_terminal(title))
        _print_table(rows, styles or dict.fromkeys(rows[0], ""))


def warn_if_simulated(is_simulated: bool) -> None:
    if is_simulated:
        print("Simulated: this is the demo's invented world.", file=sys.stderr)


def _print_table(rows: Sequence[Row], styles: Mapping[str, str]) -> None:
    shown = [name for name in styles if any(row.get(name) is not None for row in rows)]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in shown:
        is_number = any(isinstance(row[name], int | float) for row in rows)
        table.add_column(name, justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(
            *(
                Text("" if row[name] is None else for_terminal(format(row[name], styles[name])))
                for name in shown
            )
        )
    Console(width=None if sys.stdout.isatty() else 200).print(table)
