"""Plays the rest of the regular season."""

import numpy as np
from scipy.sparse import csr_array

from ranking_core.simulation.arrays import Floats, Ints, Results
from ranking_core.simulation.situation import Schedule, Situation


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


def results_after(situation: Situation, schedule: Schedule, home_margin: Floats) -> Results:
    """Adds games by seasons of margins to what was played."""
    played, rules = situation.played, situation.layout.rules
    teams, home, away = len(played.meetings), schedule.home, schedule.away
    visits = np.bincount(away * teams + home, minlength=teams**2).reshape(teams, teams).astype(np.int8)
    by_opponent = _transfers(home * teams + away, away * teams + home, teams**2)
    # Every game starts as the visitor's, and a home win moves it across.
    wins_over = (by_opponent @ (home_margin > 0).view(np.int8)).reshape(teams, teams, -1)
    wins_over += played.wins_over + visits[..., None]
    point_differential = played.point_differential + _transfers(home, away, teams) @ home_margin
    points_over = None
    if "head_to_head_points" in rules.tiebreakers + rules.tiebreakers_of_three:
        assert played.points_over is not None
        points_over = played.points_over + np.asarray(by_opponent @ home_margin).reshape(wins_over.shape)
    return Results(wins_over, played.meetings + visits + visits.T, point_differential, points_over)


def _transfers(gains: Ints, loses: Ints, rows: int) -> csr_array[np.int8]:
    """Rows by games: 1 in the row that gains from a game, and -1 in the row that loses."""
    games = np.arange(len(gains))
    signs = np.repeat(np.array([1, -1], np.int8), len(games))
    return csr_array((signs, (np.r_[gains, loses], np.r_[games, games])), shape=(rows, len(games)))
