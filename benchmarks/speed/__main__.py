"""`python -m benchmarks.speed`: measures what was asked for, size by size, in homes of its own."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.speed import commands, dags, queries, report
from benchmarks.speed.costs import Cost
from benchmarks.speed.installation import Installation
from benchmarks.speed.ratios import Row, Timing, ratios_for
from benchmarks.speed.sizes import Size
from ranking_core.local import postgres

FEATURES = commands.FEATURES | queries.FEATURES | dags.FEATURES | commands.OCCASIONAL
"""In the order of measuring."""


def measure(installation: Installation, features: Sequence[str]) -> Iterator[tuple[Timing, Cost]]:
    """A failure ends this size only, and what was measured before it stands."""
    try:
        for feature in features:
            cost = FEATURES[feature](installation)
            print(f"{installation.size}: {feature}: {report.describe(cost, with_cpu=True)}", file=sys.stderr)
            yield Timing(installation.size, feature), cost
    except Exception:
        traceback.print_exc()
    finally:
        postgres.stop(installation.home)


def main(
    data: Annotated[Path, typer.Argument(exists=True, file_okay=False)] = Path("../shared/data"),
    size: Annotated[list[Size] | None, typer.Option(help="Repeat for several. Default: all three.")] = None,
    row: Annotated[list[Row] | None, typer.Option(help="Measure only what these ratios need.")] = None,
    repeats: Annotated[int, typer.Option(min=1, help="Of a night or a quick command.")] = 3,
    keep: Annotated[Path | None, typer.Option(help="A folder that keeps the files between runs.")] = None,
) -> None:
    """Time every feature, and print each ratio beside its target. Exits with 1 if a feature fails."""
    sizes = [each for each in Size if each in (size or Size)]
    ratios = [ratio for ratio in ratios_for(sizes) if ratio.row in (row or Row)]
    if missing := set(row or ()) - {ratio.row for ratio in ratios}:
        raise typer.BadParameter(f"{', '.join(sorted(missing))} compares sizes that --size leaves out.")
    wanted = {timing for ratio in ratios for timing in (ratio.of, ratio.against)}
    if not row:
        compared = ("baseline", "DAG parse", "CLI import, box scores")  # These serve their ratio alone.
        wanted |= {Timing(each, name) for each in sizes for name in FEATURES if not name.startswith(compared)}

    costs: dict[Timing, Cost] = {}
    for each in sizes:
        with TemporaryDirectory(prefix="rankings-speed-") as name:
            scratch = Path(name)
            scratch.chmod(0o755)  # Under root, Postgres runs as another user.
            files = (keep or scratch).resolve() / each
            installation = Installation(each, data.resolve(), files, scratch / "home", repeats)
            costs.update(measure(installation, [name for name in FEATURES if Timing(each, name) in wanted]))
    report.print_costs(costs, FEATURES)
    report.print_ratios(costs, ratios)
    raise typer.Exit(wanted != set(costs))


if __name__ == "__main__":
    typer.run(main)
