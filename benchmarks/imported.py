"""A throw-away database of imported files, so that a benchmark never touches the user's own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from ranking_core.jobs.context import Context, open_context
from ranking_core.jobs.ingest.import_files import import_files
from ranking_core.jobs.publish.rate import rate_span
from ranking_core.local import postgres
from ranking_core.settings import Settings

DATA = Path("../shared/data")


@contextmanager
def imported(paths: Sequence[Path]) -> Iterator[Settings]:
    with TemporaryDirectory() as home:
        settings = Settings(home_dir=home)
        try:
            with open_context(settings) as context:
                import_files(context, paths)
            yield settings
        finally:
            postgres.stop(settings.home)


@contextmanager
def rated(paths: Sequence[Path], through: date) -> Iterator[Context]:
    """With the first league rated, so that each season's opening state is stored, as it is for a user."""
    with imported(paths) as settings, open_context(settings, through) as context:
        rate_span(context, settings.league(None))
        yield context
