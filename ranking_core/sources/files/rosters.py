"""Who is on a team from a date on: whole rosters, and moves."""

import re

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import FEWEST_ON_A_ROSTER, RosterSpot
from ranking_core.sources.files.file_format import FileFormat, is_basketball
from ranking_core.sources.files.tabular.frames import Frames
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import read_date_and_team

NAMED_FOR_ABSENCES = re.compile(r"injur|absen|inactive|(?<![a-z])out(?![a-z])", re.IGNORECASE)
IN_DOUBT = "without a status column it would be read as rosters, but {}. If these are absences, add a status"


def read_rosters(table: Table, league: League) -> Frames:
    """A file of absences that lacks its status has the same columns, so what looks like one is refused."""
    if NAMED_FOR_ABSENCES.search(table.file_name):
        raise InputError(f"{IN_DOUBT.format('its name speaks of absences')}; if not, rename the file")
    fields, player = read_date_and_team(table, league), table.read("player")
    frames = table.frame(RosterSpot, **fields, player_name=player)
    spots = frames[RosterSpot].drop_duplicates(["date", "team", "player_name"])
    moves = spots[spots.groupby(["date", "team"])["team"].transform("size") < FEWEST_ON_A_ROSTER]
    if len(moves):
        _refuse_repeated_moves(moves)
        table.notes.append(
            f"Read {len(moves):,} rows as players who join a team, such as {moves['player_name'].iloc[0]}, "
            f"since a whole roster has {FEWEST_ON_A_ROSTER} names or more. If they are absences, undo this "
            "import and add a status column."
        )
    return frames


def _refuse_repeated_moves(moves: pd.DataFrame) -> None:
    """A player joins a team once, and is absent day after day."""
    is_repeated = moves.duplicated(["team", "player_name"], keep=False)
    if is_repeated.mean() > 0.5:
        name, team = moves.loc[is_repeated, ["player_name", "team"]].iloc[0]
        raise InputError(
            IN_DOUBT.format(f"most of its players would join a team again and again, as {name} does {team}")
            + "; if not, keep each move's first row"
        )


ROSTERS = FileFormat(
    Layout(
        "rosters",
        ("date", "team", "player"),
        never=("status", "reason", "return_date", "is_out_for_season", "opponent", "MATCHUP", "PTS", "MIN"),
    ),
    read_rosters,
    is_basketball,
    ("team",),
)
