"""The three sizes of data: the files to import, and the sources that go on from where those end."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import date
from enum import StrEnum
from pathlib import Path

import pandas as pd

from benchmarks.replay import Sources, replay_on
from ranking_core.demo import serve, write_history
from ranking_core.leagues import shipped

LAST_REAL_SEASON = 2024
TENFOLD_SEASONS = range(2022, 2302)  # After 2020-21, whose late start the simulated world does not have.
TENFOLD_PLAYER_SEASONS = TENFOLD_SEASONS[-90:]
"""The reference data has 28 seasons, and the players of 9."""
DATE_COLUMNS = ("GAME_DATE", "end_date", "date")


class Size(StrEnum):
    TWO = "two"
    ALL = "all"
    TENFOLD = "tenfold"


def first_night(size: Size) -> date:
    """The files stop short of the regular season's end, so that there are nights left to run."""
    return date(TENFOLD_SEASONS[-1] if size == Size.TENFOLD else LAST_REAL_SEASON, 3, 25)


def write_files(size: Size, data: Path, folder: Path) -> None:
    """Does nothing if an earlier run wrote `folder`."""
    if folder.exists():
        return
    unfinished = folder.with_suffix(".unfinished")
    if size == Size.TENFOLD:
        with ProcessPoolExecutor() as pool:
            list(pool.map(_write_season, TENFOLD_SEASONS, [unfinished] * len(TENFOLD_SEASONS), chunksize=10))
        data, paths = unfinished, unfinished.rglob(f"{TENFOLD_SEASONS[-1]}.csv.gz")
    else:
        paths = data.rglob("*.csv*")
    first = shipped()["nba"].first_day(LAST_REAL_SEASON - 1) if size == Size.TWO else date.min
    for path in list(paths):
        _copy_span(path, unfinished / path.relative_to(data), first, first_night(size))
    unfinished.rename(folder)


def _write_season(season: int, folder: Path) -> None:
    write_history(folder, 1, first_season=season, player_seasons=int(season in TENFOLD_PLAYER_SEASONS))


def _copy_span(source: Path, target: Path, first: date, end: date) -> None:
    if source.name.startswith("icc_"):  # Published tables to compare with, which are not imported.
        return
    rows = pd.read_csv(source, dtype=str, keep_default_na=False)
    days = rows[next(name for name in DATE_COLUMNS if name in rows)]
    rows = rows[days.between(first.isoformat(), end.isoformat(), inclusive="left")]
    if len(rows):
        target.parent.mkdir(parents=True, exist_ok=True)
        rows.to_csv(target, index=False, compression={"method": "infer", "compresslevel": 1})


@contextmanager
def sources_on(day: date, size: Size, data: Path) -> Iterator[Sources]:
    """The simulated world's own server, or the replay that comes with the reference data."""
    if size == Size.TENFOLD:
        with serve(day) as mirror:
            yield Sources(mirror.url, lambda: mirror.calls)
    else:
        with replay_on(day, data) as sources:
            yield sources
