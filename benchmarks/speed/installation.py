"""A home of its own for one size of data, brought to each stage the first time that a feature needs it."""

import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, partial
from pathlib import Path

import psutil

from benchmarks.speed.costs import Cost, middle, process_cost
from benchmarks.speed.sizes import Size, first_night, sources_on, write_files
from ranking_core.jobs.operate import logins
from ranking_core.jobs.operate.setup import open_database
from ranking_core.settings import Settings

RANKINGS = Path(sys.executable).with_name("rankings")
FAR_RANKINGS = (sys.executable, "-m", "benchmarks.speed.far_future")
NOWHERE = "http://127.0.0.1:0"
"""A mirror that refuses every call. With one set, commands can be pinned to another day."""


@dataclass
class Installation:
    size: Size
    data: Path
    files_folder: Path
    home: Path
    repeats: int
    nights_run: int = 0

    @cached_property
    def settings(self) -> Settings:
        """Starts Postgres, so that no feature is charged for that."""
        settings = Settings(home_dir=str(self.home), mirror=NOWHERE)
        if self.size == Size.TWO:
            settings = settings.replace(past_seasons=1)
        open_database(settings).connection.close()
        return settings

    @cached_property
    def files(self) -> Path:
        write_files(self.size, self.data, self.files_folder)
        return self.files_folder

    @property
    def today(self) -> date:
        """The morning of the newest ratings."""
        return first_night(self.size) + timedelta(days=self.nights_run)

    @cached_property
    def imported(self) -> Cost:
        return self.rankings("import", self.files)

    @cached_property
    def rated(self) -> Cost:
        _ = self.imported
        return self.rankings("rate", "--to", self.today)

    @cached_property
    def caught_up(self) -> Cost:
        """The first night after an import also reads the schedule, and every page that is new to it."""
        _ = self.rated
        return self.night_by_command()

    def night_by_command(self) -> Cost:
        return self.night(lambda settings: self.rankings("run", "--as-of", self.today, settings=settings))

    def night(self, run: Callable[[Settings], Cost]) -> Cost:
        self.nights_run += 1
        with sources_on(self.today, self.size, self.data) as sources:
            cost = run(self.settings.replace(mirror=sources.url, today=self.today))
            return cost._replace(calls=sum(sources.calls().values()))

    def rankings(self, *arguments: object, settings: Settings | None = None) -> Cost:
        environment = os.environ | (settings or self.settings.replace(today=self.today)).as_environment()
        command = FAR_RANKINGS if self.size == Size.TENFOLD else (RANKINGS,)
        return self.process(*command, *arguments, environment=environment)

    def airflow_environment(self, settings: Settings | None = None) -> dict[str, str]:
        with open_database(self.settings) as database:
            return logins.airflow_environment(database, settings or self.settings)

    def reporter_url(self) -> str:
        with open_database(self.settings) as database:
            return logins.reporter_url(database, self.settings)

    def process(self, *command: object, environment: Mapping[str, str] = os.environ) -> Cost:
        return self.with_postgres(partial(process_cost, command, environment))

    def with_postgres(self, measure: Callable[[], Cost]) -> Cost:
        before = self._postgres_cpu_seconds()
        cost = measure()
        return cost._replace(cpu_seconds=cost.cpu_seconds + self._postgres_cpu_seconds() - before)

    def repeated(self, measure: Callable[[], Cost]) -> Cost:
        return middle(measure() for _ in range(self.repeats))

    def _postgres_cpu_seconds(self) -> float:
        """The server's count takes in its ended children. A reading during which one ends is taken again."""
        server = psutil.Process(int((self.settings.home / "postgres/postmaster.pid").read_text().split()[0]))
        while True:
            with suppress(psutil.NoSuchProcess):
                return sum(sum(process.cpu_times()[:4]) for process in (*server.children(), server))


Measure = Callable[[Installation], Cost]
