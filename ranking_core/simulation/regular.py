"""Plays the rest of the regular season."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from ranking_core.simulation.arrays import Bools, Floats, Ints, Results
from ranking_core.simulation.chance import half_of, mirrored, normals
from ranking_core.simulation.situation import Coming, Schedule, Situation
from ranking_core.simulation.strengths import Dynamics, Strengths

STEP_DAYS = 14
"""Strengths drift once in this many days."""


class Regular(NamedTuple):
    """The last axis of an array is seasons, and its unit a game's standard deviation."""

    results: Results
    home_won: Bools
    """In each remaining game."""
    edge_in: Callable[[Ints], Floats]
    """The host's in some of those games, given each season's strengths."""
    later_surprise: Floats
    """For each stage of the postseason, by teams: how far each is from its expected strength."""


def play_regular_season(
    random: np.random.Generator,
    situation: Situation,
    strengths: Strengths,
    supposed: Mapping[Coming, bool],
    dynamics: Dynamics,
    later_days: Ints,
    seasons: int,
) -> Regular:
    """Luck is games by seasons, and most of the work. So it is float32, and is never mirrored whole."""
    schedule = full_schedule(random, situation)
    step = np.unique(schedule.days_ahead // STEP_DAYS, return_inverse=True)[1]
    step_days = np.bincount(step, schedule.days_ahead) / np.bincount(step)
    sd_today = strengths.rating_sd.clip(min=dynamics.least_sd)
    surprise = dynamics.surprises(random, sd_today, np.r_[step_days, later_days], half_of(seasons))
    surprise /= strengths.game_sd

    expected, game = dynamics.expected(strengths, schedule.days_ahead), np.arange(len(step))
    margin = expected[game, schedule.home] - expected[game, schedule.away]
    margin += strengths.home_advantage[schedule.home] * ~schedule.is_neutral
    edge = (margin / strengths.game_sd).astype(np.float32)[:, None]
    luck = normals(random, (len(step), half_of(seasons)))
    luck += surprise[step, schedule.home]
    luck -= surprise[step, schedule.away]
    home_won = np.concatenate([luck > -edge, luck[:, : seasons // 2] < edge], axis=1)
    for coming, home_wins in supposed.items():
        if coming.stage == "regular":
            home_won[coming.number] = home_wins

    def edge_in(games: Ints) -> Floats:
        at_home, away = (surprise[step[games], side[games]] for side in (schedule.home, schedule.away))
        return edge[games] + mirrored(at_home - away, seasons)

    def points(transfers: csc_array[np.int8]) -> Floats:
        return np.asarray(
            strengths.game_sd * (transfers @ edge + mirrored(np.asarray(transfers @ luck), seasons))
        )

    results = _results_after(situation, schedule, home_won, points)
    return Regular(results, home_won, edge_in, mirrored(surprise[len(step_days) :], seasons))


def full_schedule(random: np.random.Generator, situation: Situation) -> Schedule:
    """The remaining games, with one possible set of pairings for those that have none yet.

    As in a cup's week, teams meet within their conference where they can, and take turns at home.
    """
    owed, conference = situation.unscheduled.astype(float), situation.layout.conference
    home_balance = np.zeros(len(owed))
    pairs = []
    while np.count_nonzero(owed) > 1:
        priority = np.where(owed > 0, owed + random.random(len(owed)), -np.inf)
        team = priority.argmax()
        priority[team] = -np.inf
        opponent = (priority + (conference == conference[team])).argmax()
        pair = [team, opponent] if home_balance[team] <= home_balance[opponent] else [opponent, team]
        owed[pair] -= 1
        home_balance[pair] += (1, -1)
        pairs.append(pair)
    home, away = np.array(pairs, int).reshape(-1, 2).T
    days_left, before_end = situation.days_to_last_game, situation.layout.rules.unscheduled_days_before_end
    days_ahead = np.full(len(home), max(days_left // 2 if before_end is None else days_left - before_end, 0))
    added = Schedule(home, away, np.zeros(len(home), bool), days_ahead)
    return Schedule(*(np.r_[known, new] for known, new in zip(situation.remaining, added, strict=True)))


def _results_after(
    situation: Situation, schedule: Schedule, home_won: Bools, points: Callable[[csc_array[np.int8]], Floats]
) -> Results:
    """Adds the remaining games to what was played. `points` sums their margins as the transfers say."""
    played, rules = situation.played, situation.layout.rules
    teams, home, away = len(played.meetings), schedule.home, schedule.away
    visits = np.bincount(away * teams + home, minlength=teams**2).reshape(teams, teams).astype(np.int8)
    by_opponent = _transfers(home * teams + away, away * teams + home, teams**2)
    # Every game starts as the visitor's, and a home win moves it across.
    wins_over = (by_opponent @ home_won.view(np.int8)).reshape(teams, teams, -1)
    wins_over += played.wins_over + visits[..., None]
    point_differential = played.point_differential + points(_transfers(home, away, teams))
    points_over = None
    if "head_to_head_points" in rules.tiebreakers + rules.tiebreakers_of_three:
        assert played.points_over is not None
        points_over = played.points_over + points(by_opponent).reshape(wins_over.shape)
    return Results(wins_over, played.meetings + visits + visits.T, point_differential, points_over)


def _transfers(gains: Ints, loses: Ints, rows: int) -> csc_array[np.int8]:
    """Rows by games: 1 in the row that gains from a game, and -1 in the row that loses."""
    signs, cells = np.tile(np.array([1, -1], np.int8), len(gains)), np.column_stack([gains, loses]).ravel()
    return csc_array((signs, cells, np.arange(0, len(cells) + 1, 2)), shape=(rows, len(gains)))
