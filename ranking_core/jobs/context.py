"""What a job works with. A command or a task opens it once, and hands it on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from ranking_core.jobs.clock import Clock
from ranking_core.jobs.operate.setup import open_database
from ranking_core.settings import Settings, load_settings
from ranking_core.store.claims.origin import IMPORT
from ranking_core.store.database import Database


@dataclass(frozen=True)
class Context:
    database: Database
    clock: Clock
    settings: Settings

    @property
    def preference(self) -> list[str]:
        """Whose claims win, best first. A source that is switched off comes after them all."""
        return list(dict.fromkeys((*self.settings.sources, IMPORT)))

    def on(self, day: date) -> Self:
        return replace(self, clock=self.clock.on(day))


@contextmanager
def open_context(settings: Settings | None = None, as_of: date | None = None) -> Iterator[Context]:
    """By default, with the environment's settings and as of today."""
    settings = settings or load_settings()
    clock = Clock.of(settings, as_of)
    with open_database(settings) as database:
        yield Context(database, clock, settings)
