"""Box scores that add up to a season's final scores, for all of its games at once."""

from typing import NamedTuple

import numpy as np

from ranking_core.demo.chance import Floats, Integers

STATS = (
    "MIN", "PTS", "FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA",
    "OREB", "DREB", "REB", "AST", "STL", "BLK", "TOV", "PF", "PLUS_MINUS",
)  # fmt: skip
# How much of the scoring, passing and rebounding each place on a roster does in a minute.
_SCORING = np.array([1.5, 1.25, 1.05, 0.9, 0.8, 1.0, 0.8, 0.75, 0.75, 0.7, 0.7, 0.7, 0.7])
_PASSING = np.array([1.8, 1.3, 0.6, 1.0, 0.5, 1.3, 0.6, 0.7, 0.9, 0.6, 0.7, 0.7, 0.7])
_REBOUNDING = np.array([1.0, 0.8, 1.5, 0.7, 1.7, 0.6, 1.2, 0.8, 0.8, 1.3, 1.0, 1.0, 1.0])


class BoxScores(NamedTuple):
    """The last axis follows `STATS`, and home is side 0. A player with no minutes did not play."""

    teams: Integers  # By game, side and statistic.
    players: Integers  # By game, side, place on the roster and statistic.


def make_box_scores(
    points: Integers, overtimes: Integers, planned_minutes: Floats, random: np.random.Generator
) -> BoxScores:
    """`points` and `overtimes` are by game and side, and `planned_minutes` by place as well."""
    minutes = _minutes(planned_minutes, 240 + 25 * overtimes, random)
    lines = {"MIN": minutes}
    for name, (total, role) in _team_events(points, overtimes, random).items():
        weights = minutes * role
        lines[name] = random.multinomial(total, weights / weights.sum(axis=2, keepdims=True))
    lines["FGM"] = lines["twos"] + lines["FG3M"]
    lines["FG3A"] = lines["FG3M"] + lines["missed threes"]
    lines["FGA"] = lines["twos"] + lines["missed twos"] + lines["FG3A"]
    lines["FTA"] = lines["FTM"] + lines["missed free throws"]
    lines["PTS"] = 2 * lines["FGM"] + lines["FG3M"] + lines["FTM"]
    lines["REB"] = lines["OREB"] + lines["DREB"]
    lines["PF"] = np.minimum(lines["PF"], 6)
    margins = points - points[:, ::-1]
    lines["PLUS_MINUS"] = _plus_minus(margins, minutes, random)
    players = np.stack([lines[name] for name in STATS], axis=-1)
    teams = players.sum(axis=2)
    teams[..., STATS.index("PLUS_MINUS")] = margins
    return BoxScores(teams, players)


def _round_keeping_sum(values: Floats) -> Integers:
    running_total: Integers = np.rint(values.cumsum(axis=2)).astype(np.int64)
    return np.diff(running_total, axis=2, prepend=0)


def _minutes(planned: Floats, total: Integers, random: np.random.Generator) -> Integers:
    """The end of the bench often stays on it."""
    wanted = (
        planned * random.uniform(0.88, 1.12, planned.shape) * (planned > random.uniform(0, 8, planned.shape))
    )
    return _round_keeping_sum(wanted * total[..., None] / wanted.sum(axis=2, keepdims=True))


def _plus_minus(margins: Integers, minutes: Integers, random: np.random.Generator) -> Integers:
    luck = random.normal(0, 1.3, minutes.shape) * np.sqrt(minutes)
    to_share = 5 * margins[..., None] - luck.sum(axis=2, keepdims=True)
    return _round_keeping_sum(luck + to_share * minutes / minutes.sum(axis=2, keepdims=True))


def _team_events(
    points: Integers, overtimes: Integers, random: np.random.Generator
) -> dict[str, tuple[Integers, Floats]]:
    """How often each side did each thing, and who tends to do it."""
    both_sides = points.mean(axis=1, keepdims=True)
    possessions = 99 + 6 * overtimes + 0.3 * (both_sides - 113) + random.normal(0, 2.5, both_sides.shape)
    threes = random.binomial(points // 5, 0.56)
    free_throws = random.binomial(points // 4, 0.62)
    free_throws += (points - 3 * threes - free_throws) % 2
    twos = (points - 3 * threes - free_throws) // 2
    missed_free_throws = random.poisson(0.28 * free_throws)
    turnovers = random.binomial(50, 0.275, points.shape)
    trips_to_the_line = 0.44 * (free_throws + missed_free_throws)
    lost_misses = np.maximum(np.rint(possessions - turnovers - trips_to_the_line - twos - threes), 18)
    offensive_rebounds = random.poisson(0.28 * lost_misses)
    misses = lost_misses.astype(np.int64) + offensive_rebounds
    missed_threes = random.binomial(misses, 0.48)
    anyone = np.ones_like(_SCORING)
    return {
        "twos": (twos, _SCORING),
        "FG3M": (threes, _SCORING / _REBOUNDING),
        "FTM": (free_throws, _SCORING),
        "missed twos": (misses - missed_threes, _SCORING),
        "missed threes": (missed_threes, _SCORING / _REBOUNDING),
        "missed free throws": (missed_free_throws, _SCORING),
        "OREB": (offensive_rebounds, _REBOUNDING),
        "DREB": (random.binomial((misses - offensive_rebounds)[:, ::-1], 0.9), _REBOUNDING),
        "AST": (8 + random.binomial(twos + threes - 8, 0.54), _PASSING),
        "STL": (random.binomial(turnovers[:, ::-1], 0.55), anyone),
        "BLK": (random.binomial(misses[:, ::-1], 0.1), _REBOUNDING),
        "TOV": (turnovers, _PASSING),
        "PF": (random.binomial(50, 0.39, points.shape), anyone),
    }
