"""Where a season stands on one morning. This is the only place that sees games from after that morning."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues.nba_formats import Format
from ranking_core.simulation.arrays import Bools, Ints, Layout, Results

MOST_GAMES_UNSCHEDULED = 5
"""A team with more games than this missing from the schedule means that the schedule is not all there."""
WINS_FOR_A_SERIES = 4
ROUNDS = 4


class IncompleteScheduleError(InputError):
    """Too much of the regular season is missing to play it out."""


class Schedule(NamedTuple):
    """Games to be played, one per element."""

    home: Ints
    away: Ints
    is_neutral: Bools
    days_ahead: Ints


class Stage(NamedTuple):
    """The games played so far in the play-in, or in the playoffs."""

    wins_over: Ints
    """Teams by opponents."""
    hosted_first: Bools
    """Teams by opponents: whether the team was at home when the two first met."""
    openers: list[tuple[int, int]]
    """The host and the visitor of each game that was the first of the stage for both."""


@dataclass(frozen=True)
class Situation:
    rules: Format
    played: Results
    remaining: Schedule
    unscheduled: Ints
    """How many games each team will play against opponents not yet named."""
    days_to_last_game: int
    """Of the regular season, and below zero once that is over."""
    play_in: Stage
    playoffs: Stage
    title_won_on: date | None

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.rules)

    @property
    def has_postseason_begun(self) -> bool:
        return bool(self.play_in.openers or self.playoffs.openers)


def situation_on(day: date, rules: Format, games: pd.DataFrame) -> Situation:
    """`games` has a season's rows in any order, with the fields of `Game` up to the scores.

    Of what lies on or after `day`, only the regular season's pairings are used, without the Cup's week.
    """
    games = _indexed(games, rules, day)
    regular = games[games["stage"] == "regular"]
    _check_schedule(regular, rules)
    played = games[(games["status"] == "final") & (games["days_ahead"] < 0)]
    play_in, playoffs = (_stage(played[played["stage"] == name], rules) for name in ("play_in", "playoff"))

    remaining, unscheduled = _still_to_play(regular[~_is_unset(regular, games, rules)], rules)
    if play_in.openers or playoffs.openers:
        remaining, unscheduled = remaining.iloc[:0], np.zeros_like(unscheduled)

    has_champion = ((playoffs.wins_over >= WINS_FOR_A_SERIES).sum(axis=1) == ROUNDS).any()
    return Situation(
        rules,
        _results(played[played["stage"] == "regular"], rules),
        Schedule(*(remaining[name].to_numpy() for name in Schedule._fields)),
        unscheduled,
        int(regular["days_ahead"].max()),
        play_in,
        playoffs,
        played["game_date"].max().date() if has_champion else None,
    )


def _indexed(games: pd.DataFrame, rules: Format, day: date) -> pd.DataFrame:
    if strangers := sorted({*games["home_team"], *games["away_team"]} - {*rules.teams}):
        raise InputError(f"The season's format gives no division to {', '.join(strangers)}.")
    teams, dates = pd.Index(rules.teams), pd.to_datetime(games["game_date"])
    return games.assign(
        game_date=dates,
        home=teams.get_indexer(pd.Index(games["home_team"])),
        away=teams.get_indexer(pd.Index(games["away_team"])),
        days_ahead=(dates - pd.Timestamp(day)).dt.days,
        margin=games["home_score"].astype(float) - games["away_score"].astype(float),
    ).sort_values(["game_date", "home", "away"])


def _games_per_team(games: pd.DataFrame, rules: Format) -> Ints:
    return np.bincount(games[["home", "away"]].to_numpy().ravel(), minlength=len(rules.teams))


def _check_schedule(regular: pd.DataFrame, rules: Format) -> None:
    counts = _games_per_team(regular, rules)
    if not counts.any():
        raise IncompleteScheduleError("none of the season's games is stored")
    if counts.min() < rules.games_per_team - MOST_GAMES_UNSCHEDULED:
        raise IncompleteScheduleError(
            f"the stored schedule has {counts.min()} of {rules.teams[counts.argmin()]}'s "
            f"{rules.games_per_team} games"
        )
    counts = _games_per_team(regular[regular["status"] == "final"], rules)
    if counts.max() > rules.games_per_team + MOST_GAMES_UNSCHEDULED:
        raise InputError(
            f"{rules.teams[counts.argmax()]} has {counts.max()} regular-season results in a season of "
            f"{rules.games_per_team} games. Check the stages in rankings.games."
        )


def _is_unset(regular: pd.DataFrame, games: pd.DataFrame, rules: Format) -> "pd.Series[bool]":
    """The games of the Cup's week depend on results, some on the last days', so each is known on its day.

    Where the format has no dates, that week is the seven days before the Cup's final.
    """
    final = games.loc[games["stage"] == "cup_final", "game_date"].max()
    first, last = rules.cup_week or (final - pd.Timedelta(days=7), final - pd.Timedelta(days=1))
    return regular["game_date"].between(pd.Timestamp(first), pd.Timestamp(last)) & (regular["days_ahead"] > 0)


def _still_to_play(regular: pd.DataFrame, rules: Format) -> tuple[pd.DataFrame, Ints]:
    """The games with no result yet, and how many more each team is owed.

    A postponed game gets a new row when it gets a new date, so its old row counts only while both teams
    are short of games. The same goes for a cancelled game until its date, after which it is lost.
    """
    is_past, status = regular["days_ahead"] < 0, regular["status"]
    is_in_doubt = (status == "postponed") | ((status == "cancelled") & ~is_past)
    is_to_come = (status == "scheduled") | ((status == "final") & ~is_past)
    owed = rules.games_per_team - _games_per_team(regular[~is_in_doubt], rules)

    doubtful = regular[is_in_doubt][::-1]
    is_owed = np.zeros(len(doubtful), bool)
    for row, pair in enumerate(doubtful[["home", "away"]].to_numpy()):
        is_owed[row] = (owed[pair] > 0).all()
        owed[pair] -= is_owed[row]
    remaining = pd.concat([regular[is_to_come], doubtful[is_owed]])
    remaining = remaining.sort_values(["game_date", "home", "away"])
    return remaining.assign(days_ahead=remaining["days_ahead"].clip(lower=0)), owed.clip(min=0)


def _wins_over(games: pd.DataFrame, rules: Format) -> Ints:
    home, away, home_won = games["home"].to_numpy(), games["away"].to_numpy(), games["margin"].to_numpy() > 0
    wins_over = np.zeros((len(rules.teams),) * 2, np.int8)
    np.add.at(wins_over, (np.where(home_won, home, away), np.where(home_won, away, home)), 1)
    return wins_over


def _results(games: pd.DataFrame, rules: Format) -> Results:
    wins_over = _wins_over(games, rules)
    at_home, away = (np.bincount(games[side], games["margin"], len(rules.teams)) for side in ("home", "away"))
    return Results(
        wins_over[..., None], wins_over + wins_over.T, (at_home - away).astype(np.float32)[:, None]
    )


def _stage(games: pd.DataFrame, rules: Format) -> Stage:
    hosted_first = np.zeros((len(rules.teams),) * 2, bool)
    openers, seen = [], set[int]()
    for home, away in zip(games["home"], games["away"], strict=True):
        hosted_first[home, away] = not hosted_first[away, home]
        if not seen & {home, away}:
            openers.append((home, away))
        seen |= {home, away}
    return Stage(_wins_over(games, rules), hosted_first, openers)
