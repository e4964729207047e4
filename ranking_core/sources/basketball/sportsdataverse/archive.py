"""Where a league's files are, and whether a file is that league's."""

from typing import Annotated

from msgspec import Meta

from ranking_core.leagues import League
from ranking_core.sources.basketball.espn.site import refuse_other_league
from ranking_core.sources.basketball.sportsdataverse.parquet import Row
from ranking_core.sources.feed import Options

# The same files are release assets on github.com, whose robots.txt forbids downloading them.
REPOSITORIES = "https://raw.githubusercontent.com/sportsdataverse"


class ArchiveOptions(Options, frozen=True, kw_only=True):
    source = "sportsdataverse"
    folder: Annotated[str, Meta(pattern=r"^[\w-]+(/[\w-]+)+$")]
    """The repository, branch and folder. The last also begins the names of the schedules."""
    league_id: int
    """ESPN's."""
    first_season: int


def schedule_address(league: League, season: int) -> str:
    folder = ArchiveOptions.of(league).folder
    return f"{REPOSITORIES}/{folder}/schedules/parquet/{folder.rpartition('/')[2]}_schedule_{season}.parquet"


def box_address(league: League, kind: str, season: int) -> str:
    return f"{REPOSITORIES}/{ArchiveOptions.of(league).folder}/{kind}/parquet/{kind}_{season}.parquet"


def check_league(rows: list[Row], uid_column: str, league: League) -> None:
    own_id = str(ArchiveOptions.of(league).league_id)
    refuse_other_league((row.get(uid_column) for row in rows), {own_id}, league.title)
