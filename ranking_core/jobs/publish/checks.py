"""What must hold before anything is published. If it does not, the last rankings stay."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd

from ranking_core.errors import RankingsError
from ranking_core.leagues import League, shipped
from ranking_core.leagues.evidence import Evidence
from ranking_core.leagues.method_names import installed_methods
from ranking_core.methods.core.tables import RUNNING_TOTALS
from ranking_core.store.database import Database
from ranking_core.store.facts.coverage import first_stranger

LARGEST_JUMP = 3
"""In standard deviations: that of the league's ratings plus that of the team's own."""
SETTLED_GAMES = 5
LARGEST_UNEXPLAINED_POINTS = 1e-4
"""Far above floating-point noise, and far below what any table shows."""


class CheckError(RankingsError):
    """The results look wrong, so they are not published."""


class InstalledMethodError(CheckError):
    """Another package's method has failed. The league can be published without it."""


@contextmanager
def blaming_installed(league: League, method: str) -> Iterator[None]:
    """Such a method can fail in any way."""
    try:
        yield
    except Exception as error:
        if not (entry_point := installed_methods(league.sport).get(method)):
            raise
        package = entry_point.dist.name if entry_point.dist else entry_point.module
        cause = error if isinstance(error, RankingsError) else repr(error)
        raise InstalledMethodError(
            f"{method} failed ({cause!s:.300}); mend or uninstall {package}"
        ) from error


def check_teams(database: Database, league: League, season: int) -> None:
    """After a declaration has changed, such a team's games would silently stop counting."""
    if league.name not in shipped() and (stranger := first_stranger(database, league, season)):
        team, day = stranger
        raise CheckError(
            f"{team!r} has a game on {day}, but is not in `teams` for {league.season_name(season)}; "
            "mend that file and import it again, or declare a team with that name or `code`"
        )


def check_rows(evidence: Evidence, method: str, ratings: pd.DataFrame, forecasts: pd.DataFrame) -> None:
    for rows in (ratings, forecasts):
        if not np.isfinite(rows.select_dtypes("float").to_numpy()).all():
            raise CheckError(f"{method} gives a value that is not finite in {evidence.season}")


def check_parts(evidence: Evidence, method: str, ratings: pd.DataFrame) -> None:
    if set(RUNNING_TOTALS) <= set(ratings.columns):
        unexplained = ratings["rating"].to_numpy() - ratings[list(RUNNING_TOTALS)].to_numpy().sum(axis=1)
        if (np.abs(unexplained) > LARGEST_UNEXPLAINED_POINTS).any():
            raise CheckError(f"{method} gives parts that do not add up to the rating in {evidence.season}")


def check_players(evidence: Evidence, method: str, players: pd.DataFrame) -> None:
    if not np.isfinite(players.select_dtypes("float").to_numpy()).all():
        raise CheckError(f"{method} gives a player a value that is not finite in {evidence.season}")
    if players.duplicated(["as_of", "player_id"]).any():
        raise CheckError(f"{method} rates a player twice on one date in {evidence.season}")


def check_jump(method: str, before: pd.DataFrame, after: pd.DataFrame) -> None:
    """Compares two tables that were computed from the same data, so a backfill is no jump."""
    both = before.merge(after, on="team", suffixes=("_before", ""))
    both = both[both["games_before"] >= SETTLED_GAMES]
    jump = (both["rating"] - both["rating_before"]).abs()
    is_wild = jump > LARGEST_JUMP * (before["rating"].std() + both.get("rating_sd_before", 0))
    if is_wild.any():
        row = both[is_wild].iloc[0]
        raise CheckError(
            f"{method} moves {row['team']} from {row['rating_before']:.1f} to {row['rating']:.1f} "
            f"between {row['as_of_before']:%Y-%m-%d} and {row['as_of']:%Y-%m-%d}"
        )
