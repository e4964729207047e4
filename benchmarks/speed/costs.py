"""What a piece of work costs, and the two ways to find out: as a process, and as a call."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from math import nan
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.speed import stopwatch

CHECKOUT = Path(__file__).resolve().parents[2]


class Cost(NamedTuple):
    """NaN where a measure does not apply."""

    seconds: float
    cpu_seconds: float = nan
    """Postgres's included."""
    peak_mb: float = nan
    """Of the largest process, Postgres aside."""
    calls: float = nan
    """To the sources."""


def middle(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def process_cost(command: Iterable[object], environment: Mapping[str, str]) -> Cost:
    words = [str(word) for word in command]
    timed = [sys.executable, "-I", "-S", stopwatch.__file__, *words]
    result = subprocess.run(timed, env=environment, cwd=CHECKOUT, capture_output=True, text=True)
    # `rankings status` exits with 1 to say that these nights are long past.
    if result.returncode and "Something is wrong." not in result.stderr:
        raise RuntimeError(f"{' '.join(words)} failed:\n{result.stderr[-2000:]}")
    return Cost(*map(float, result.stdout.split()))


def call_cost(work: Callable[[], object]) -> Cost:
    start, cpu_start = time.perf_counter(), time.process_time()
    work()
    return Cost(time.perf_counter() - start, time.process_time() - cpu_start)
