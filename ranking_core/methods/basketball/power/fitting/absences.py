"""Fits who plays, and how long an absence lasts, to the box scores that followed each morning."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import scipy
from scipy.special import expit, log_expit

from ranking_core.leagues.evidence import Bools, Floats, Ints
from ranking_core.methods.basketball.power.parameters import LENGTHS, PLAYING_LOGITS
from ranking_core.methods.basketball.power.players.availability import Features
from ranking_core.methods.basketball.power.players.returns import length_features
from ranking_core.methods.basketball.power.players.rosters import NO_TEAM, of_team
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.core.search import converged

PULL = 10.0
"""Assumed: a parameter is held to its start as by a standard deviation of about 0.3."""
LATER_DAYS = np.array([1, 2, 3, 5, 8, 13, 21, 34, 55, 89])
"""The days ahead on which an absence is looked in on: closely at first, when most of them end."""


class Turnout(NamedTuple):
    """Calendar days by players or by teams, with room after the season's end."""

    has_played: Bools
    has_box_score: Bools

    @classmethod
    def of(cls, season: Season) -> Turnout:
        form, timeline, shown = season.form, season.timeline, season.form.appearances
        day, days = timeline.game_day[form.game[shown]], timeline.calendar_days + LATER_DAYS.max()
        turnout = cls(np.zeros((days, len(form.ids)), bool), np.zeros((days, timeline.teams), bool))
        turnout.has_played[day, form.player[shown]] = turnout.has_box_score[day, form.team[shown]] = True
        return turnout


def fit_playing(seasons: Sequence[Season], start: Parameters) -> Parameters:
    """A logistic regression, in which a player counts by the square of their minutes."""
    signed, weight = (np.concatenate(rows) for rows in zip(*map(_next_games, seasons), strict=True))
    guess = np.array([start[name] for name in PLAYING_LOGITS])

    def loss(logits: Floats) -> tuple[float, Floats]:
        fit, pull = signed @ logits, PULL * (logits - guess)
        return pull @ (logits - guess) / 2 - weight @ log_expit(fit), pull - (weight * expit(-fit)) @ signed

    def curvature(logits: Floats) -> Floats:
        chance = expit(signed @ logits)
        bends: Floats = (signed.T * (weight * chance * (1 - chance))) @ signed
        return bends + PULL * np.eye(len(guess))

    search = scipy.optimize.minimize(loss, guess, jac=True, hess=curvature, method="trust-exact", tol=0.01)
    return dict(zip(PLAYING_LOGITS, converged(search, "who plays").x.tolist(), strict=True))


def fit_lengths(seasons: Sequence[Season], start: Parameters) -> Parameters:
    """Least squares of whether absent regulars played on later days. One with a return date is left out."""
    features, days, today, usual, has_played = (
        np.concatenate(rows) for rows in zip(*map(_later_games, seasons), strict=True)
    )
    guess = np.array([start[name] for name in LENGTHS])

    def errors(values: Floats) -> Floats:
        *weights, log_shape = values
        still_out = (1 + days * np.exp(-features @ weights)) ** -np.exp(log_shape)
        # In units of a coin's standard deviation.
        missed = 2 * (usual + still_out * (today - usual) - has_played)
        return np.append(missed, np.sqrt(PULL) * (values - guess))

    search = converged(scipy.optimize.least_squares(errors, guess, ftol=1e-6), "absences' lengths")
    return dict(zip(LENGTHS, search.x.tolist(), strict=True))


def _next_games(season: Season) -> tuple[Floats, Floats]:
    """Features, negated for a player who did not play, and weights.

    The eve of a game stands in for a morning on which the team has not filed.
    """
    turnout, days, available = Turnout.of(season), season.timeline.days, season.availability
    today, tomorrow = (of_team(turnout.has_box_score[days + ahead], available.team) for ahead in (0, 1))
    is_unreported = of_team(season.rosters.reports.team_day, available.team) < days[:, None]
    is_eve = tomorrow & is_unreported & (of_team(season.rosters.reports.team_day, available.team) >= 0)
    is_due = (today | is_eve) & (available.team != NO_TEAM) & ~available.is_ruled_out
    row, player = np.nonzero(is_due)
    has_played = turnout.has_played[days[row] + ~today[is_due], player]
    signed = (
        _columns(available.features, PLAYING_LOGITS, (row, player)) * np.where(has_played, 1, -1)[:, None]
    )
    return signed, (1 + available.role[is_due] / 2) ** 2


def _later_games(season: Season) -> tuple[Floats, Ints, Floats, Floats, Floats]:
    """Having played is scaled up by the share of fit regulars who had dropped out by then, as on any team."""
    turnout, available, chances = Turnout.of(season), season.availability, season.chances
    is_regular = (available.team != NO_TEAM) & (available.role >= 0)
    row, player = np.nonzero(is_regular & ~season.rosters.listings.is_estimate)
    later = season.timeline.days[row, None] + LATER_DAYS
    case, ahead = np.nonzero(turnout.has_box_score[later, available.team[row, player, None]])
    row, player, has_played = row[case], player[case], turnout.has_played[later[case, ahead], player[case]]
    is_absent = available.is_ailing[row, player]
    fit_turnout, fit_chance = (
        1 + np.bincount(ahead, amount * ~is_absent, len(LATER_DAYS))
        for amount in (has_played, chances.usual[row, player])
    )
    absent, features = (
        (row[is_absent], player[is_absent]),
        length_features(available, season.rosters.listings),
    )
    return (
        _columns(features, features, absent),
        LATER_DAYS[ahead[is_absent]],
        chances.today[absent],
        chances.usual[absent],
        (has_played * (fit_chance / fit_turnout)[ahead])[is_absent],
    )


def _columns(features: Features, names: Mapping[str, object], index: tuple[Ints, Ints]) -> Floats:
    return np.column_stack([features[name][index] for name in names]).astype(float)
