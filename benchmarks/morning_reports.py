"""The NBA's history as a morning knows it: the league's 05:30 reports, where there are any."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

HOUR = "05:30"


@contextmanager
def with_morning_reports(data: Path) -> Iterator[list[Path]]:
    """The files to import. The reports take the place of the lists made at tip-off, from their first day."""
    tip_off = data / "nba" / "absences.csv.gz"
    reports = pd.read_csv(data.parent / "extra" / "nba" / "injury_reports_all.csv.gz", dtype=str)
    reports = reports[reports["reported_at"] == reports["date"] + f" {HOUR}"]
    earlier = pd.read_csv(tip_off, dtype=str)
    with TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("tip_off.csv", "mornings.csv")]
        earlier[earlier["date"] < reports["date"].min()].to_csv(paths[0], index=False)
        reports[["date", "team", "player", "status", "reason"]].to_csv(paths[1], index=False)
        yield [*(path for path in sorted((data / "nba").iterdir()) if path != tip_off), *paths]
