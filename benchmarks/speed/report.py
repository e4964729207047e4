"""Prints the costs and the ratios as Markdown tables."""

from collections.abc import Iterable, Mapping, Sequence
from math import isnan

from tabulate import tabulate

from benchmarks.speed.costs import Cost
from benchmarks.speed.ratios import Ratio, Timing
from benchmarks.speed.sizes import Size

MEASURES = {"seconds": "time", "peak_mb": "memory", "calls": "calls"}


def describe(cost: Cost, with_cpu: bool = False) -> str:
    time = f"{cost.seconds * 1e3:.1f} ms" if cost.seconds < 0.1 else f"{cost.seconds:.2f} s"
    others = {"{:,.0f} MB": cost.peak_mb, "{:,.0f} calls": cost.calls}
    others |= {"{:.2f} s of CPU": cost.cpu_seconds} if with_cpu else {}
    return ", ".join([time, *(form.format(value) for form, value in others.items() if not isnan(value))])


def print_costs(costs: Mapping[Timing, Cost], features: Iterable[str]) -> None:
    sizes = [size for size in Size if any(timing.size == size for timing in costs)]
    cells = {timing: describe(cost) for timing, cost in costs.items()}
    rows = [[feature, *(cells.get(Timing(size, feature), "") for size in sizes)] for feature in features]
    _print_table(["Feature", *sizes], [row for row in rows if any(row[1:])])


def print_ratios(costs: Mapping[Timing, Cost], ratios: Iterable[Ratio]) -> None:
    rows = []
    for ratio in ratios:
        if ratio.of in costs and ratio.against in costs:
            ours, theirs = costs[ratio.of], costs[ratio.against]
            values = {name: getattr(ours, name) / getattr(theirs, name) for name in ratio.measures}
            by_cpu = ours.cpu_seconds / theirs.cpu_seconds
            rows.append(
                [
                    ratio.title,
                    ", ".join(f"{MEASURES[name]} {value:.2f}" for name, value in values.items()),
                    f"{by_cpu:.2f}" if "seconds" in values and not isnan(by_cpu) else "",
                    f"{ratio.target:g}",
                    "yes" if max(values.values()) <= ratio.target else "NO",
                ]
            )
    _print_table(["Ratio", "Measured", "By CPU time", "At most", "Met"], rows)


def _print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(tabulate(rows, header, "github", disable_numparse=True), end="\n\n")
