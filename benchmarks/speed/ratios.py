"""The targets: each a ratio of two costs from one run."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from benchmarks.speed import commands
from benchmarks.speed.sizes import Size

JOBS = [
    name
    for name in commands.FEATURES | commands.OCCASIONAL
    if name.startswith("CLI") and name != "CLI import, box scores"
]


class Row(StrEnum):
    NIGHT = "night"
    IMPORT = "import"
    RATE = "rate"
    SQL = "sql"
    SHOW = "show"
    PARSE = "parse"
    GROWTH = "growth"


class Timing(NamedTuple):
    size: Size
    feature: str


class Ratio(NamedTuple):
    row: Row
    of: Timing
    against: Timing
    target: float
    measures: tuple[str, ...] = ("seconds",)
    """The fields of `Cost` that are held to the target."""

    @property
    def title(self) -> str:
        if self.of.size == self.against.size:
            return f"{self.of.feature} / {self.against.feature} ({self.of.size})"
        return f"{self.of.feature}, {self.of.size} / {self.against.size}"


def ratios_for(sizes: Collection[Size]) -> list[Ratio]:
    """Those that `sizes` allow. A baseline is measured on all the reference data, or else on two seasons."""
    size = Size.ALL if Size.ALL in sizes else Size.TWO

    def to_baseline(row: Row, feature: str, baseline: str, target: float) -> Ratio:
        return Ratio(row, Timing(size, feature), Timing(size, baseline), target)

    def at_tenfold(row: Row, feature: str, target: float) -> Ratio:
        return Ratio(row, Timing(Size.TENFOLD, feature), Timing(Size.ALL, feature), target)

    night = Ratio(Row.NIGHT, Timing(Size.ALL, "CLI run"), Timing(Size.TWO, "CLI run"), 1.5)
    queries = ("latest", "on_date", "a team's last year", "a team's whole history")
    ratios = [
        night,
        night._replace(target=1, measures=("calls",)),
        to_baseline(Row.IMPORT, "CLI import, box scores", "baseline read_csv and COPY", 3),
        to_baseline(Row.RATE, "CLI rate", "baseline COPY of rated rows", 4),
        *(at_tenfold(Row.SQL, f"SQL {name}", 2) for name in queries),
        to_baseline(Row.SHOW, "CLI show", "baseline imports", 2),
        to_baseline(Row.PARSE, "DAG parse, slowest file", "baseline empty DAG", 1.2),
        *(
            at_tenfold(Row.GROWTH, job, 12)._replace(measures=("seconds", "peak_mb"))
            for job in (*JOBS, "DAG night")
        ),
    ]
    return [ratio for ratio in ratios if {ratio.of.size, ratio.against.size} <= {*sizes}]
