"""Players' ratings: a Bayesian regression of each game on the minutes of those who played in it.

A player's worth is their box-score traits, weighted, plus a part of their own that the box score misses.
Weights and own parts are learned together, game by game. One regression explains margins, and gives offence
plus defence. Another explains how much both sides scored, and gives the lean: offence minus defence.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array, hstack

from ranking_core.leagues.evidence import Bools, Floats
from ranking_core.methods.basketball.power.pace import Pace
from ranking_core.methods.basketball.power.parameters import HOME_EFFECTS, REST_EFFECTS, TRAITS
from ranking_core.methods.basketball.power.players.form import Form
from ranking_core.methods.basketball.power.players.lineups import Turns
from ranking_core.methods.basketball.power.timeline import Timeline
from ranking_core.methods.core.kalman import running_regression
from ranking_core.methods.core.method import Parameters, State

RESULT_SHARE = 0.4
"""A game with a line is taken to have ended this far from the line towards its result. Tuned."""
MARGIN_SD_POINTS, SCORING_SD_POINTS = 11.0, 15.0
"""Measured, less luck and pace: about how far results fall from their lines, in a game of 48 minutes."""
OWN_SD_POINTS, OWN_KEPT_PER_SUMMER = 1.1, 0.8
"""How far the box score misjudges a player, and how much of that lasts into the next season. Tuned."""
WEIGHT_DRIFT_SHARE = 0.2
"""Assumed: each summer a trait's weight may move by this share of its first standard deviation."""
STAR_POINTS = 2.5
"""Tuned: above this worth, the market misses a player by more than the rating says."""
CONTROLS = [[*HOME_EFFECTS | REST_EFFECTS].index(name) for name in ("home_points", "back_to_back_points")]
VAGUE_SD_POINTS = 30.0
"""For a control, of which nothing is assumed."""
POINTS_PER_POSSESSION, TREND_DAYS = 1.1, 3000
"""Assumed, and only where the controls for the level of scoring and its rise through a season start."""
DECIMALS = 5
"""Later games change the order of the sums, and so the last digits, which rounding removes."""


class Hidden(NamedTuple):
    """The parts of what a regression learns."""

    controls: Floats
    weights: Floats
    own: Floats


class Estimate(NamedTuple):
    """Points a game, above replacement level, for a player who plays `form.STARTER_MINUTES`."""

    points: Floats
    means: Hidden
    variances: Hidden
    """These two have a row for each day."""


class Worth(NamedTuple):
    net: Estimate
    lean: Estimate

    @property
    def qualities(self) -> list[Floats]:
        """What the team model reads of a player, for `parameters.LINEUP_EFFECTS`: nothing but the rating."""
        points = self.net.points
        return [points, (points - STAR_POINTS).clip(0) ** 2 / 10, np.ones(points.shape)]


def learn_net(
    timeline: Timeline,
    form: Form,
    turns: Turns,
    result: Floats,
    line: Floats,
    circumstances: Floats,
    parameters: Parameters,
    state: State,
) -> Estimate:
    """A line moves with who is out, so it tells each player's worth with far less noise than a result."""
    has_line = np.isfinite(line)
    margin = np.where(has_line, line + RESULT_SHARE * (result - line), result)
    sd = MARGIN_SD_POINTS * np.where(has_line, RESULT_SHARE, 1.0)
    prior = _prior(form, "net", _first_weights(parameters), len(CONTROLS), state)
    home_less_away = turns._replace(share=np.where(turns.is_away, -turns.share, turns.share))
    return _regress(timeline, form, home_less_away, circumstances[:, CONTROLS], margin, sd, prior)


def learn_lean(
    timeline: Timeline,
    form: Form,
    turns: Turns,
    total: Floats,
    pace: Pace,
    parameters: Parameters,
    state: State,
) -> Estimate:
    """From both sides' points, as they would have been at the league's pace."""
    scoring = pace.league[timeline.rows(timeline.known_day)] * (
        total / pace.possessions - 2 * POINTS_PER_POSSESSION
    )
    controls = np.column_stack([np.ones(len(total)), timeline.game_day / TREND_DAYS])
    weights = _first_weights(parameters) * [trait.end for trait in TRAITS.values()]
    prior = _prior(form, "lean", weights, controls.shape[1], state)
    return _regress(timeline, form, turns, controls, scoring, np.full(len(total), SCORING_SD_POINTS), prior)


def remembered(worth: Worth, row: int, players: Bools) -> State:
    """Means above variances."""
    state = {}
    for name, (_, means, variances) in worth._asdict().items():
        state[f"{name}_weights"] = np.array([means.weights[row], variances.weights[row]])
        state[f"{name}_own"] = np.array([means.own[row, players], variances.own[row, players]])
    return state


def _first_weights(parameters: Parameters) -> Floats:
    return np.array([parameters[f"player_{name}_points"] for name in TRAITS], float)


def _prior(form: Form, name: str, weights: Floats, controls: int, state: State) -> tuple[Hidden, Hidden]:
    """The means and the variances before the season's first game."""
    own, own_variance = np.zeros(len(form.ids)), np.full(len(form.ids), OWN_SD_POINTS**2)
    weight_variance = np.array([trait.sd_points**2 for trait in TRAITS.values()])
    if len(state.get("player_ids", ())):
        returning = np.searchsorted(form.ids, state["player_ids"])
        last, last_variance = state[f"{name}_own"]
        own[returning] = OWN_KEPT_PER_SUMMER * last
        own_variance[returning] += OWN_KEPT_PER_SUMMER**2 * (last_variance - OWN_SD_POINTS**2)
        weights, last_variance = state[f"{name}_weights"]
        weight_variance = last_variance + WEIGHT_DRIFT_SHARE**2 * weight_variance
    return (
        Hidden(np.zeros(controls), weights, own),
        Hidden(np.full(controls, VAGUE_SD_POINTS**2), weight_variance, own_variance),
    )


def _regress(
    timeline: Timeline,
    form: Form,
    turns: Turns,
    controls: Floats,
    target: Floats,
    sd: Floats,
    prior: tuple[Hidden, Hidden],
) -> Estimate:
    """A game is left out if its target is NaN, or either side has no box score."""
    games = np.flatnonzero(np.isfinite(target) & turns.has_box_score.all(axis=1))
    by_snapshot, by_player = (
        coo_array((turns.share, (turns.game, column)), (len(target), width)).tocsr()[games]
        for column, width in ((turns.snapshot, len(form.traits)), (turns.player, len(form.ids)))
    )
    design = hstack(
        [csr_array(controls[games]), csr_array(by_snapshot @ form.traits), by_player], format="csr"
    )
    seen = np.searchsorted(timeline.known_day[games], timeline.days, side="right")
    mean, variance = map(np.concatenate, prior)
    noise = sd[games] ** 2 * timeline.game_scale
    after = running_regression(mean, variance, design, target[games], noise, seen)
    ends = np.cumsum([controls.shape[1], len(TRAITS)])
    means, variances = (Hidden(*np.hsplit(each.round(DECIMALS), ends)) for each in after)
    return Estimate(np.matvec(form.traits[form.latest], means.weights) + means.own, means, variances)
