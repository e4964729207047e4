"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from io import StringIO


def csv_text(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers keep their sign."""
    text = StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in (columns, *rows))
    return text.getvalue()


def _inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
