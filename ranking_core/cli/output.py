"""Prints rows as a table, CSV or JSON. Scraped text stays text in a terminal and in a spreadsheet."""

import csv
import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ranking_core.cli.arguments import OutputFormat
from ranking_core.text import for_spreadsheet, for_terminal

Row = Mapping[str, Any]
GAP = "   "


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
    """A column without values is left out."""
    import tabulate

    cells, alignments = {}, []
    for name, style in styles.items():
        values = [row.get(name) for row in rows]
        if any(value is not None for value in values):
            cells[name] = ["" if value is None else for_terminal(format(value, style)) for value in values]
            alignments.append("right" if any(isinstance(value, int | float) for value in values) else "left")
    tabulate.MIN_PADDING = 0
    look = tabulate.simple_separated_format(GAP)._replace(linebelowheader=tabulate.Line("", "-", GAP, ""))
    print(tabulate.tabulate(cells, "keys", look, colalign=alignments, disable_numparse=True))
