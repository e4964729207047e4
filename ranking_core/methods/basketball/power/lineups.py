"""A lineup as the sum of its players' traits, each weighted by their minutes."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from ranking_core.leagues.evidence import Bools, Floats, Ints
from ranking_core.methods.basketball.power.availability import Roster
from ranking_core.methods.basketball.power.players import STARTER_MINUTES, Form
from ranking_core.methods.basketball.power.timeline import Timeline

CROWDING = 0.4
"""How far team-mates absorb a missing player's minutes (1 is fully). The rest go at replacement level."""
ACTUAL_MINUTES_SHARE = 0.3
"""The weight of a game's own minutes against the usual ones: the market knew of limits, but not of fouls."""


class Lineups(NamedTuple):
    """The last axis of each array is `parameters.PLAYER_EFFECTS`."""

    expected: Floats
    """Days by teams: as the team stands."""
    healthy: Floats
    """Days by teams: at full strength."""
    fielded: Floats
    """Games by sides: who played, or who was expected to where there is no box score."""
    has_box_score: Bools
    """Games by sides."""
    first_row: Ints
    """By team: the day on which its first box score shows this season's roster, or one past the last day."""
    has_last_roster: Bools
    follows_summer: Bools
    """By team: whether that box score is of its first game, and there is a roster to compare it with."""


def read_lineups(timeline: Timeline, form: Form, roster: Roster, chances: tuple[Floats, Floats]) -> Lineups:
    days, teams, games = len(timeline.days), timeline.teams, len(timeline.sides)
    team_minutes = timeline.game_rules.team_minutes
    lineup, usual = roster.row * teams + roster.team, form.minutes[roster.snapshot]
    expected, healthy = (
        _add_up(form, lineup, roster.snapshot, minutes, days * teams).reshape(days, teams, -1)
        for minutes in (_crowded(lineup, chance * usual, team_minutes) for chance in chances)
    )

    game, before = form.game[form.appearances], form.previous[form.appearances]
    side = 2 * game + (form.team[form.appearances] == timeline.sides[game, 1])
    played = form.played_minutes[form.appearances]
    actual = played * team_minutes / np.bincount(side, played)[side]
    planned = _crowded(side, form.minutes[before], team_minutes)
    minutes = ACTUAL_MINUTES_SHARE * actual + (1 - ACTUAL_MINUTES_SHARE) * planned
    fielded = _add_up(form, side, before, minutes, 2 * games).reshape(games, 2, expected.shape[-1])
    has_box_score = np.bincount(side, minlength=2 * games).reshape(games, 2) > 0
    fielded[~has_box_score] = expected[timeline.rows(timeline.game_day)[:, None], timeline.sides][
        ~has_box_score
    ]

    first_row = (timeline.by_team(*has_box_score.T) == 0).sum(axis=0)
    is_first_game = first_row == (timeline.games == 0).sum(axis=0)
    has_last_roster = np.isin(np.arange(teams), form.team[: len(form.ids)])
    return Lineups(
        expected, healthy, fielded, has_box_score, first_row, has_last_roster, is_first_game & has_last_roster
    )


def baseline(lineups: Lineups, unknown_share: Floats) -> Floats:
    """Days by teams: the lineup that the team's opening rating stands for. Only changes from it count.

    The first box score reveals the summer's moves, of which that rating did not know `unknown_share`.
    """
    days, teams = lineups.healthy.shape[:2]
    opening = lineups.healthy[lineups.first_row.clip(max=days - 1), np.arange(teams)]
    unknown_moves = (unknown_share * lineups.follows_summer)[:, None] * (opening - lineups.healthy[0])
    is_revealed = np.arange(days)[:, None] >= lineups.first_row
    return np.where(is_revealed[..., None], opening - unknown_moves, lineups.healthy)


def fielded_changes(timeline: Timeline, lineups: Lineups, usual: Floats) -> Floats:
    """Games by sides: how the lineup fielded differs from the `baseline`."""
    day = np.where(lineups.has_box_score, timeline.known_day[:, None], timeline.game_day[:, None])
    return lineups.fielded - usual[timeline.rows(day), timeline.sides]


def losses(
    team: Ints, minutes: Floats, chance: Floats, points_per_minute: Floats, team_minutes: int
) -> Floats:
    """For the players of one day: the points by which the team is better with each than without."""
    expected = chance * minutes
    others_minutes = np.bincount(team, expected)[team] - expected
    others_points = np.bincount(team, expected * points_per_minute)[team] - expected * points_per_minute
    points = others_points + minutes * points_per_minute
    with_player = points * _stretch(others_minutes + minutes, team_minutes)
    return with_player - others_points * _stretch(others_minutes, team_minutes)


def _stretch(claimed_minutes: Floats, team_minutes: int) -> Floats:
    return (team_minutes / np.maximum(claimed_minutes, team_minutes / 2)) ** CROWDING


def _crowded(lineup: Ints, minutes: Floats, team_minutes: int) -> Floats:
    return minutes * _stretch(np.bincount(lineup, minutes).astype(float), team_minutes)[lineup]


def _add_up(form: Form, lineup: Ints, snapshot: Ints, minutes: Floats, lineups: int) -> Floats:
    weights = coo_array((minutes / STARTER_MINUTES, (lineup, snapshot)), shape=(lineups, len(form.traits)))
    return np.asarray(weights @ form.traits)
