"""A team's title odds and win total, as priced on a date."""

from ranking_core.leagues import League
from ranking_core.leagues.records import Future
from ranking_core.sources.files.file_format import FileFormat, is_basketball
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Frames
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import read_date_and_team


def read_futures(table: Table, league: League) -> Frames:
    return table.frame(
        Future,
        **read_date_and_team(table, league),
        title_odds=table.read_odds("title_odds")[0],
        win_total=table.read("win_total", cells.number, required=False),
    )


FUTURES = FileFormat(
    Layout("futures", ("date", "team"), any_of=("title_odds", "win_total")),
    read_futures,
    is_basketball,
    ("team",),
)
