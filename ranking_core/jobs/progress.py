"""Shows how long work is going: a bar on a terminal, a line now and then in a log."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

log = logging.getLogger(__name__)

LOG_EVERY_SECONDS = 10


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each of `total` steps."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    task, logged_at = bar.add_task(label, total=total), time.monotonic()
    is_terminal = sys.stderr.isatty()

    def advance() -> None:
        nonlocal logged_at
        bar.advance(task)
        if not is_terminal and time.monotonic() > logged_at + LOG_EVERY_SECONDS:
            log.info("%s: %d of %d", label, bar.tasks[0].completed, total)
            logged_at = time.monotonic()

    if is_terminal:
        with bar:
            yield advance
    else:
        yield advance
