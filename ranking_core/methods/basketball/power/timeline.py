"""Look-ups in time. In this package a day is a count of days since the season's first."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints, as_days
from ranking_core.leagues.league import GameRules

NEVER = -1000
"""The day of something that has not happened."""
LONG_GAME_MINUTES = 48
"""This package gives a player's minutes for a game of this length, and scales them to the league's."""
LONG_SEASON_GAMES = 50
"""It gives spans of games for a season at least this long, and shrinks them in a shorter one."""
WHOLE_SCHEDULE_SHARE = 0.95
"""Assumed: the rest of a season's games may be postponed, or wait for a cup's draw."""
LONGEST_PAUSE_DAYS = 12
"""Assumed: no postseason up to 2018-19 went more than eight days without a game."""


def dated_days(evidence: Evidence) -> Days:
    """The dates of the inputs that are not games."""
    tables = (evidence.futures, evidence.absences, evidence.rosters)
    return np.unique(np.concatenate([as_days(table["date"]) for table in tables]))


def day_numbers(evidence: Evidence, dates: Days | pd.Series[pd.Timestamp]) -> Ints:
    return np.asarray(np.asarray(dates, dtype="datetime64[D]") - evidence.first_day, np.int64)


def by_side(played: pd.DataFrame, statistic: str) -> Floats:
    """Games by two: the home team's and the away team's."""
    return np.column_stack([played[f"{side}_{statistic}"].to_numpy(float) for side in ("home", "away")])


def latest(event_day: Ints, owner: Ints, days: Ints, owners: int) -> Ints:
    """Days by owners: the index of each one's last event on or before the day, or -1. Events are in order."""
    index = np.full((len(days) + 1, owners), -1)
    np.maximum.at(index, (np.searchsorted(days, event_day), owner), np.arange(len(owner)))
    return np.maximum.accumulate(index[:-1])


def running_total(
    event_day: Ints, owner: Ints, amount: Floats | Bools | float, days: Ints, owners: int
) -> Floats:
    """Days by owners: the sum of each one's amounts on or before the day."""
    totals = np.zeros((len(days) + 1, owners))
    np.add.at(totals, (np.searchsorted(days, event_day), owner), amount)
    return totals[:-1].cumsum(axis=0)


class Timeline(NamedTuple):
    """The games played, in order, and the days on which the model takes stock."""

    days: Ints
    """The days asked for, the season's first, those of and after each game, and those of any other input."""
    calendar_days: int
    """From the season's first day to the next season's, both included."""
    teams: int
    game_rules: GameRules
    season_length: float
    """A team's regular games. Where that is not fixed it is infinite, so no day is late in the season."""
    game_day: Ints
    known_day: Ints
    """The first day on which the game's result may be used."""
    sides: Ints
    """Games by two: the home team and the away team."""
    margin: Floats
    is_regular: Bools
    opening_day: int
    closing_day: int
    """That of the last regular game on the schedule, if that is whole."""
    postseason_day: int
    """When the postseason opens. Only days from then on may depend on it."""

    @classmethod
    def of(cls, evidence: Evidence, asked_days: Ints) -> Timeline:
        played, schedule = evidence.played, evidence.schedule
        game_day, known_day = (
            day_numbers(evidence, played[column]) for column in ("game_date", "counts_from")
        )
        postseason = schedule["game_date"][schedule["stage"].isin(("play_in", "playoff"))]
        dated = day_numbers(evidence, dated_days(evidence))
        season = evidence.league.season_format(evidence.season)
        regular_days = day_numbers(evidence, schedule["game_date"][schedule["stage"] == "regular"])
        is_whole = (
            0
            < WHOLE_SCHEDULE_SHARE * season.rules.games_per_team * len(evidence.teams) / 2
            <= len(regular_days)
        )
        return cls(
            days=np.unique(np.concatenate([[0], asked_days, game_day, known_day, dated])),
            calendar_days=day_numbers(evidence, np.array([evidence.next_first_day])).item() + 1,
            teams=len(evidence.teams),
            game_rules=evidence.league.games,
            season_length=season.rules.games_per_team or np.inf,
            game_day=game_day,
            known_day=known_day,
            sides=np.column_stack([played["home"], played["away"]]).astype(np.int64),
            margin=played["home_margin"].to_numpy(float),
            is_regular=(played["stage"] == "regular").to_numpy(bool),
            opening_day=cls.opening_day_of(evidence),
            closing_day=int(regular_days.max()) if is_whole else -NEVER,
            postseason_day=int(day_numbers(evidence, postseason).min(initial=-NEVER)),
        )

    @staticmethod
    def opening_day_of(evidence: Evidence) -> int:
        """That of the first game. Until the schedule is out, late in the first month that can have one."""
        calendar = evidence.league.calendar
        usual = 30 * ((calendar.months[0] - calendar.first_month) % 12) + 20
        game_days = day_numbers(evidence, evidence.schedule["game_date"])
        return int(game_days.min()) if len(game_days) else usual

    @property
    def game_scale(self) -> float:
        return self.game_rules.minutes / LONG_GAME_MINUTES

    @property
    def season_scale(self) -> float:
        return min(self.season_length / LONG_SEASON_GAMES, 1.0)

    def rows(self, days: Ints) -> Ints:
        """Where some days are among `days`."""
        return np.searchsorted(self.days, days)

    def last_day_of(self, happens: Bools) -> Ints:
        """For each of `days`: the latest on which it was true, or `NEVER`. It has a row per calendar day."""
        calendar = np.arange(self.calendar_days)[:, None]
        return np.maximum.accumulate(np.where(happens, calendar, NEVER))[self.days]

    def by_team(self, home: Floats | Bools, away: Floats | Bools) -> Floats:
        """Days by teams: the sum over the games known of an amount for each side."""
        amounts = np.column_stack([home, away]).ravel().astype(float)
        return running_total(self.known_day.repeat(2), self.sides.ravel(), amounts, self.days, self.teams)

    @property
    def games(self) -> Floats:
        """Days by teams: how many of its games are known."""
        return self.by_team(*np.ones((2, len(self.margin))))

    @property
    def played_yesterday(self) -> Bools:
        """Days by teams."""
        has_played = np.zeros((len(self.days), self.teams), bool)
        has_played[self.rows(self.known_day)[:, None], self.sides] = True
        return has_played

    @property
    def is_summer(self) -> Bools:
        """By day: whether the postseason has come and gone."""
        last_game = np.append(NEVER, self.known_day)[np.searchsorted(self.known_day, self.days, side="right")]
        is_quiet: Bools = self.days - last_game > LONGEST_PAUSE_DAYS
        return is_quiet & (last_game > self.postseason_day)

    @property
    def games_left(self) -> Floats:
        """Days by teams: of the regular season."""
        return self.season_length - self.by_team(self.is_regular, self.is_regular)

    def lateness(self, games: int) -> Floats:
        """Days by teams: rises from 0 to 1 over so many of its last regular games, and is 0 after."""
        left, span = self.games_left, max(games * self.season_scale, 1)
        return np.where(
            (left > 0) & (self.days[:, None] < self.postseason_day), (1 - (left - 1) / span).clip(0, 1), 0.0
        )
