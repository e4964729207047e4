"""What a method may know about one season of one league."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ranking_core.leagues import League

Days = NDArray[np.datetime64]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

DAY = np.timedelta64(1, "D")
SCHEDULE_COLUMNS = ["game_id", "league", "game_date", "stage", "home", "away", "is_neutral"]


def as_days(dates: pd.Series[pd.Timestamp] | list[date]) -> Days:
    return np.asarray(dates, dtype="datetime64[D]")


def _no_rosters() -> pd.DataFrame:
    return pd.DataFrame({"date": np.array([], "datetime64[s]"), "team": 0, "player": 0})


@dataclass(frozen=True, eq=False)
class Evidence:
    """Tables in which a team is its index in `teams`, and an unknown number is NaN.

    `games` has a row per final or scheduled game, by `counts_from` and `game_id`, unplayed games last:

    - `SCHEDULE_COLUMNS`, which count as known in advance.
    - `counts_from`: the day after it ended, and so the first as-of date that may use the rest of the row.
      NaT until it is final.
    - `home_result`: 1 for a home win, 0 for a loss, 0.5 for a tie or draw, NaN for no result.
    - Outside cricket: `home_margin`, which is 0 for a draw; `home_` and `away_` with each of `BOX_STATS`, of
      which the points are known even without a box score; and the closing `home_spread`, `total`,
      `home_moneyline` and `away_moneyline`.
    - Cricket: `format`, `result`, `margin_runs`, `margin_wickets` and `host`. The table holds every league
      of the family, and reaches back `CRICKET_YEARS_BEFORE` years before the season.

    The other tables are basketball's, for this season only, in order of date:

    - `futures`: `date`, `team`, `title_odds`, `win_total`. A date on which no price moved is left out.
    - `absences`: `date`, `team`, `player`, `status`, `reason`, `return_date` and `is_out_for_season`. An
      unmatched name is player -1. `status` is out, doubtful, questionable, day_to_day or probable. `reason`
      is an `AbsenceReason`, or "" if unknown. `return_date` is as the source gave it, placeholders
      included, or NaT. `is_out_for_season` is never null.
    - `rosters`: `date`, `team`, `player`, with -1 for an unmatched name. A team's list of a date is left out
      where it names the same people as its previous one of the season. A list of `FEWEST_ON_A_ROSTER` names
      or more is the whole roster, so anyone else has left. A shorter one tells only of those who have joined.
    - `player_games`: `game` (a row of `games`), `team`, `player`, `BOX_STATS` and `plus_minus`.
    """

    league: League
    season: int
    teams: tuple[str, ...]
    games: pd.DataFrame
    futures: pd.DataFrame = field(default_factory=pd.DataFrame)
    absences: pd.DataFrame = field(default_factory=pd.DataFrame)
    player_games: pd.DataFrame = field(default_factory=pd.DataFrame)
    rosters: pd.DataFrame = field(default_factory=_no_rosters)
    last_teams: frozenset[str] = frozenset()
    """In a league that declares no teams: those that played last season. They are among `teams` too."""

    @property
    def first_day(self) -> np.datetime64:
        return np.datetime64(self.league.first_day(self.season))

    @property
    def next_first_day(self) -> np.datetime64:
        return np.datetime64(self.league.first_day(self.season + 1))

    @cached_property
    def is_declared(self) -> Bools:
        """By team: whether the league lists it for this season."""
        declared = self.league.teams_in(self.season)
        return np.array([team in declared for team in self.teams], dtype=bool)

    @cached_property
    def played(self) -> pd.DataFrame:
        """This league's own final games."""
        return self.games[self.games["counts_from"].notna() & (self.games["league"] == self.league.name)]

    @cached_property
    def schedule(self) -> pd.DataFrame:
        """This league's games that begin in this season, played or not."""
        days = as_days(self.games["game_date"])
        is_in_season = (days >= self.first_day) & (days < self.next_first_day)
        return self.games[is_in_season & (self.games["league"] == self.league.name)]

    def as_of(self, day: date) -> Evidence:
        """What was known on the morning of `day`."""
        morning = pd.Timestamp(day)
        is_known = self.games["counts_from"] <= morning
        games = self.games.where(is_known, axis="index")
        games[SCHEDULE_COLUMNS] = self.games[SCHEDULE_COLUMNS]
        if self.league.sport != "basketball":
            return replace(self, games=games)
        return replace(
            self,
            games=games,
            futures=self.futures[self.futures["date"] <= morning],
            absences=self.absences[self.absences["date"] <= morning],
            rosters=self.rosters[self.rosters["date"] <= morning],
            player_games=self.player_games[self.player_games["game"] < is_known.sum()],
        )
