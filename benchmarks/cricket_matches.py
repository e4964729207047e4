"""The cricket matches of a data folder, in a throw-away database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import pandas as pd
import typer

from benchmarks.imported import imported
from ranking_core.jobs.context import Context, open_context

Data = Annotated[Path, typer.Argument(exists=True, file_okay=False)]
Since = Annotated[int, typer.Option(max=2022, help="Load only the matches from this year on.")]


@contextmanager
def imported_matches(data: Path, since: int) -> Iterator[Context]:
    matches = pd.read_csv(data / "cricket/matches.csv.gz", dtype=str)
    with TemporaryDirectory() as folder:
        path = Path(folder, "matches.csv")
        matches[matches["start_date"] >= f"{since:04}"].to_csv(path, index=False)
        with imported([path]) as settings, open_context(settings) as context:
            yield context
