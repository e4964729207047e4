"""The filter behind the margins.

Hidden in it are each team's lasting strength, its passing form and its own court's advantage, then
`parameters.EFFECTS`. A game with a closing line is observed through the line, which is ten times as precise
as the result. The result then adds what the market has yet to react to. Any other game is observed through
its result. Title odds and `recent_form` are added to what the filter gives, and never fed back into it.
"""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.basketball.power.filters.tracking import Observations, Steps, track
from ranking_core.methods.basketball.power.lineups import baseline, fielded_changes
from ranking_core.methods.basketball.power.parameters import (
    EFFECTS,
    HOME_EFFECTS,
    PLAYER_EFFECTS,
    RECENT_FORM,
)
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.core.kalman import Belief
from ranking_core.methods.core.method import Fixtures, Parameters, State
from ranking_core.methods.generic.tallies import carried

COURT_SD_POINTS = 0.5
COURT_KEPT_PER_SUMMER = 0.7
HOME_DRIFT_SD_POINTS = 0.02
LASTING_REACTION_SHARE = 0.3
ROUT_POINTS = 40.0
ABSENCE_HALF_LIFE_DAYS = 21.0
OUT_AGAIN_SHARE = 0.85
"""Of today's absences, what is left once those for one night only are over."""

_HOME, _PLAYERS = len(HOME_EFFECTS), len(PLAYER_EFFECTS)


class Strengths(NamedTuple):
    """Arrays with a row for each of `Timeline.days`, by teams unless they say otherwise."""

    full_strength: Floats
    absences: Floats
    """Points that the missing players add, so seldom above zero."""
    variance: Floats
    court: Floats
    effects: Floats
    """By `parameters.EFFECTS`."""

    @property
    def player_effects(self) -> Floats:
        return self.effects[:, -_PLAYERS:]


class Opening(NamedTuple):
    """Days by teams: the belief before any game, which moves with the futures."""

    rating: Floats
    unpriced_share: Floats


def track_strengths(season: Season, parameters: Parameters, state: State) -> Strengths:
    timeline, lineups = season.timeline, season.lineups
    opening = _opening(season, parameters, state)
    opening_night = season.fixtures.day[0] if len(timeline.margin) else -1
    usual = baseline(lineups, parameters["summer_moves_share"] * opening.unpriced_share[opening_night])
    result = timeline.margin - parameters["three_point_luck_share"] * season.three_point_luck
    steps = _steps(season, parameters, result)
    belief = _opening_belief(season, parameters, state, Opening(*(rows[opening_night] for rows in opening)))
    means, variances = [], []
    for mean, covariance in track(belief, _observations(season, parameters, result, usual), steps):
        means.append(mean)
        variances.append(_rating_variance(covariance, timeline.teams))

    step = np.searchsorted(steps.day, timeline.days, side="right")
    lasting, form, court, effects = np.hsplit(np.array(means)[step], timeline.teams * np.arange(1, 4))
    variance = np.array(variances)[step]
    lasting[step == 0] = opening.rating[step == 0]
    unpriced_since = opening.unpriced_share - opening.unpriced_share[opening_night]
    variance[step == 0] += _summer_variance(season, parameters) * unpriced_since[step == 0]
    roster_changes = np.matvec(lineups.healthy - usual, effects[:, -_PLAYERS:])
    absences = np.matvec(lineups.expected - lineups.healthy, effects[:, -_PLAYERS:])
    rating = _with_title_odds(
        lasting + form + roster_changes,
        parameters["title_odds_weight"] * variance,
        season.futures.by_title_odds,
    )
    recent_form = season.recent_form @ [parameters[name] for name in RECENT_FORM.values()]
    return Strengths(rating + recent_form, absences, variance, court, effects)


def margin_parts(
    strengths: Strengths,
    parameters: Parameters,
    fixtures: Fixtures,
    circumstances: Floats,
    days_ahead: Floats | float,
) -> dict[str, Floats]:
    """A fixture's day is an index into `Timeline.days`."""
    day, home, away = fixtures.day, fixtures.home, fixtures.away
    points = circumstances * strengths.effects[day, :-_PLAYERS]
    gap = strengths.full_strength[day, home] - strengths.full_strength[day, away]
    still_out = np.where(days_ahead, OUT_AGAIN_SHARE, 1.0) * 0.5 ** (days_ahead / ABSENCE_HALF_LIFE_DAYS)
    return {
        "teams": gap * _stretch(fixtures, parameters),
        "home": points[:, :_HOME].sum(axis=1) + strengths.court[day, home] * ~fixtures.is_neutral,
        "rest": points[:, _HOME:].sum(axis=1),
        "absences": (strengths.absences[day, home] - strengths.absences[day, away]) * still_out,
    }


def played_margins(season: Season, strengths: Strengths, parameters: Parameters) -> Floats:
    """The forecast of each game played, as of its own date."""
    parts = margin_parts(strengths, parameters, season.fixtures, season.circumstances, 0.0)
    return sum(parts.values(), np.zeros(len(season.circumstances)))


def _stretch(fixtures: Fixtures, parameters: Parameters) -> Floats:
    """Gaps widen in the postseason, where the best players play longer."""
    return np.where(fixtures.is_postseason, parameters["postseason_stretch"], 1.0)


def _opening(season: Season, parameters: Parameters, state: State) -> Opening:
    last_season = _from_last_season(season, parameters, state)
    by_win_total, by_title_odds = season.futures
    has_price = [np.isfinite(by_win_total), np.isfinite(by_title_odds)]
    share = np.select(has_price, [parameters["win_total_share"], parameters["title_odds_share"]])
    return Opening(share * np.select(has_price, season.futures) + (1 - share) * last_season, 1 - share)


def _from_last_season(season: Season, parameters: Parameters, state: State) -> Floats:
    """By team: the opening rating that its last one and its players suggest."""
    rating = parameters["carry_over_share"] * carried(state, "ratings", season.evidence)
    if (has_roster := season.lineups.has_last_roster).any():
        worth = _points(season.lineups.healthy[0, has_roster], parameters)
        rating[has_roster] += parameters["last_roster_share"] * (worth - worth.mean())
    if "teams" in state:
        rating += parameters["expansion_team_points"] * ~np.isin(season.evidence.teams, state["teams"])
    return rating


def _summer_variance(season: Season, parameters: Parameters) -> Floats:
    """By team: the doubt about an opening rating that no price informs."""
    unseen_moves = ~season.lineups.has_last_roster * parameters["unseen_moves_sd_points"]
    return parameters["opening_sd_points"] ** 2 + unseen_moves**2


def _opening_belief(season: Season, parameters: Parameters, state: State, opening: Opening) -> Belief:
    ones = np.ones(season.timeline.teams)
    court = COURT_KEPT_PER_SUMMER * carried(state, "courts", season.evidence)
    mean = [opening.rating, 0 * ones, court, np.array([parameters[name] for name in EFFECTS])]
    variance = [
        opening.unpriced_share * _summer_variance(season, parameters),
        ones * parameters["form_drift_sd_points"] ** 2 / (1 - parameters["form_kept_share"] ** 2),
        ones * COURT_SD_POINTS**2,
        np.array([effect.opening_sd_points**2 for effect in EFFECTS.values()]),
    ]
    return Belief(np.concatenate(mean), np.diag(np.concatenate(variance)))


def _observations(season: Season, parameters: Parameters, result: Floats, usual: Floats) -> Observations:
    timeline, fixtures, lineups = season.timeline, season.fixtures, season.lineups
    team = np.eye(timeline.teams)
    gap = (team[fixtures.home] - team[fixtures.away]) * _stretch(fixtures, parameters)[:, None]
    changes = fielded_changes(timeline, lineups, usual)
    court = team[fixtures.home] * ~fixtures.is_neutral[:, None]
    design = np.hstack([gap, gap, court, season.circumstances, changes[:, 0] - changes[:, 1]])
    missing = _points(lineups.fielded - lineups.healthy[fixtures.day[:, None], timeline.sides], parameters)
    doubt = parameters["lineup_doubt_share"] * np.linalg.norm(missing, axis=1)
    has_line = np.isfinite(season.closing_margin)
    return Observations(
        timeline.known_day,
        design,
        points=np.where(has_line, season.closing_margin, result),
        sd_points=np.hypot(
            np.where(has_line, parameters["line_sd_points"], parameters["margin_sd_points"]), doubt
        ),
    )


def _steps(season: Season, parameters: Parameters, result: Floats) -> Steps:
    timeline, teams = season.timeline, season.timeline.teams
    day = np.union1d(timeline.known_day, timeline.postseason_day)
    kept, drift, shift = np.zeros((3, len(day), 3 * teams + len(EFFECTS)))
    form = slice(teams, 2 * teams)
    kept[:] = 1
    kept[:, form] = parameters["form_kept_share"]
    kept[day == timeline.postseason_day, form] *= parameters["postseason_form_kept_share"]
    drift[:, :teams] = parameters["lasting_drift_sd_points"] ** 2
    drift[:, form] = parameters["form_drift_sd_points"] ** 2
    drift[:, 3 * teams] = HOME_DRIFT_SD_POINTS**2

    # The drift above is of the market's opinion. A team's real form, which results show, moves further.
    sides = np.searchsorted(day, timeline.known_day)[:, None], teams + timeline.sides
    drift[sides] += np.isnan(season.closing_margin)[:, None] * parameters["unpriced_drift_sd_points"] ** 2
    # Without a box score, who was missing can only show as form. With one, their value is itself in doubt.
    lineups = season.lineups
    drift[sides] += ~lineups.has_box_score * parameters["no_box_score_drift_sd_points"] ** 2
    unforeseen = lineups.fielded - lineups.expected[season.fixtures.day[:, None], timeline.sides]
    drift[sides] += (parameters["lineup_drift_share"] * _points(unforeseen, parameters)) ** 2

    surprise = ROUT_POINTS * np.tanh(np.nan_to_num(result - season.closing_margin) / ROUT_POINTS)
    share = parameters["reaction_share"] + ~lineups.has_box_score * parameters["no_box_score_reaction_share"]
    reaction = share * np.outer(surprise, (1, -1))
    shift[sides[0], timeline.sides] = LASTING_REACTION_SHARE * reaction
    shift[sides] = (1 - LASTING_REACTION_SHARE) * reaction
    return Steps(day, kept, drift, shift)


def _points(traits: Floats, parameters: Parameters) -> Floats:
    """What some players are worth, by the effects with which the season opened."""
    effects: Floats = np.array([parameters[name] for name in EFFECTS][-_PLAYERS:])
    return traits @ effects


def _rating_variance(covariance: Floats, teams: int) -> Floats:
    """Of lasting strength plus form."""
    variance = covariance.diagonal()
    return variance[:teams] + variance[teams : 2 * teams] + 2 * covariance.diagonal(teams)[:teams]


def _with_title_odds(rating: Floats, weight: Floats, by_title_odds: Floats) -> Floats:
    """Leans on the day's title odds as far as the rating is in doubt. The filter never sees the outcome."""
    centred: Floats = rating - rating.mean(axis=1, keepdims=True)
    return centred + np.nan_to_num(by_title_odds - centred) * weight / (1 + weight)
