"""A backtest's result, as a command and a task's log show it."""

from collections.abc import Iterable
from typing import Any

from ranking_core.cli.arguments import OutputFormat
from ranking_core.cli.output import print_rows
from ranking_core.jobs.evaluate.backtest import Comparison

DECIMALS = {"accuracy": 4, "brier": 4, "log_loss": 4, "margin_rmse": 2, "total_rmse": 2}
STYLES = {
    "method": "",
    "games": ",",
    **{measure: f".{places}f" for measure, places in DECIMALS.items()},
    "calibration_slope": ".2f",
    "spread_accuracy": ".3f",
    "total_accuracy": ".3f",
}


def print_comparison(
    league: str,
    result: Comparison,
    output: OutputFormat = OutputFormat.TABLE,
    measures: Iterable[str] = DECIMALS,
) -> None:
    """A table is followed by the differences in `measures`."""
    rows = result.rows()
    print_rows(
        rows, output, f"{league}: games with a winner, {result.span.first} to {result.span.last}", STYLES
    )
    if output == OutputFormat.TABLE:
        differences = [
            {"method": row["method"], **{measure: _difference(row, measure) for measure in measures}}
            for row in rows
            if row["method"] != row["against"]
        ]
        print_rows(differences, output, f"\nEach less {rows[0]['against']}, with a paired 95% interval")


def _difference(row: dict[str, Any], measure: str) -> str | None:
    mean, low, high = (row[f"{measure}_difference{end}"] for end in ("", "_low", "_high"))
    style = f"+.{DECIMALS[measure]}f"
    if mean is None:
        return None
    return f"{mean:{style}}" + ("" if low is None else f" ({low:{style}} to {high:{style}})")
