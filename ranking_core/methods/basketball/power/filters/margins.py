"""The filter behind the margins.

A game with a closing line is observed through the line, which is ten times as precise as the result. The
result then adds what the market has yet to react to. Any other game is observed through its result.
"""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.basketball.power.filters.opening import (
    Opening,
    baseline,
    fielded_changes,
    lineup_effects,
    read_opening,
)
from ranking_core.methods.basketball.power.filters.tracking import Observations, Steps, track
from ranking_core.methods.basketball.power.parameters import (
    HOME_EFFECTS,
    LINEUP_EFFECTS,
    RECENT_FORM,
    REST_EFFECTS,
)
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.core.kalman import Belief
from ranking_core.methods.core.method import Fixtures, Parameters, State
from ranking_core.methods.generic.tallies import carried

COURT_SD_POINTS, COURT_KEPT_PER_SUMMER = 0.5, 0.7
"""How far one team's home advantage differs from the league's, and how much of that lasts. Tuned."""
HOME_DRIFT_SD_POINTS = 0.02
"""Assumed: enough in a day for the league's home advantage to move by a quarter of a point in a season."""
ROUT_POINTS = 40.0
"""Assumed: a result's surprise levels off here."""


class Hidden(NamedTuple):
    """The parts of the filter's state, each along the last axis."""

    lasting: Floats
    """By team."""
    form: Floats
    """By team: what passes within weeks."""
    court: Floats
    """By team: its own home advantage beyond the league's."""
    home: Floats
    rest: Floats
    lineup: Floats
    """These three are the points for a unit of `HOME_EFFECTS`, `REST_EFFECTS` and `LINEUP_EFFECTS`."""

    @classmethod
    def within(cls, state: Floats, teams: int) -> Hidden:
        """Views of an array's parts."""
        sizes = (teams, teams, teams, len(HOME_EFFECTS), len(REST_EFFECTS))
        return cls(*np.split(state, np.cumsum(sizes), axis=-1))

    def joined(self) -> Floats:
        return np.concatenate(self, axis=-1)


class Strengths(NamedTuple):
    """Arrays with a row for each of `Timeline.days`, by teams."""

    settled: Floats
    """At full strength, once its form has passed."""
    absences: Floats
    """Points that today's missing players add, so seldom above zero."""
    variance: Floats
    hidden: Hidden
    settled_from_market: Floats
    form_from_market: Floats
    from_roster: Floats
    """What has been added since the season began."""
    from_last_season: Floats
    """By team."""

    @property
    def today(self) -> Floats:
        """At full strength."""
        return self.settled + self.hidden.form


def track_strengths(season: Season, parameters: Parameters, state: State) -> Strengths:
    timeline, lineups, teams = season.timeline, season.lineups, season.timeline.teams
    opening = read_opening(season, parameters, state)
    unknown_share = parameters["summer_moves_share"] * opening.unpriced_share
    # The filter learns from the same games as the players' ratings, and must not count them twice.
    known = parameters["revision_known_share"] * lineups.revised
    usual = baseline(season, lineups.healthy - known, unknown_share)
    fielded = lineups.fielded - known[season.fixtures.day[:, None], timeline.sides]
    seen = _observations(season, parameters, fielded_changes(season, fielded, usual))
    steps, belief = _steps(season, parameters), _opening_belief(season, parameters, state, opening)
    unit = Hidden.within(np.eye(len(belief.mean)), teams)
    tracked = track(belief, seen, steps, watched=(unit.lasting + unit.form).T).on(steps, timeline.days)
    hidden, from_lines = Hidden.within(tracked.mean, teams), Hidden.within(tracked.from_lines, teams)

    variance = tracked.variance + opening.variance - opening.variance[season.opening_row]
    lasting = hidden.lasting + opening.from_futures - opening.from_futures[season.opening_row]
    settled = lasting + np.matvec(lineups.healthy - known - usual, hidden.lineup)
    from_title_odds, from_box_scores = _second_opinions(season, parameters, settled + hidden.form, variance)
    moves = lineups.healthy - lineups.revised
    return Strengths(
        settled=settled + from_title_odds + from_box_scores,
        absences=np.matvec(lineups.expected - lineups.healthy, hidden.lineup),
        variance=variance,
        hidden=hidden,
        settled_from_market=opening.from_futures + from_lines.lasting + from_title_odds,
        form_from_market=from_lines.form,
        from_roster=np.matvec(moves - baseline(season, moves, unknown_share), hidden.lineup),
        from_last_season=opening.from_last_season,
    )


def centred(by_team: Floats) -> Floats:
    above_average: Floats = by_team - by_team.mean(axis=-1, keepdims=True)
    return above_average


def margin_parts(
    hidden: Hidden,
    parameters: Parameters,
    fixtures: Fixtures,
    circumstances: Floats,
    full_strength_gap: Floats,
    absences_gap: Floats,
) -> dict[str, Floats]:
    """A fixture's day is an index into `Timeline.days`."""
    day, (home, rest) = fixtures.day, np.hsplit(circumstances, [len(HOME_EFFECTS)])
    return {
        "teams": full_strength_gap * _stretch(fixtures, parameters),
        "home": np.vecdot(home, hidden.home[day]) + hidden.court[day, fixtures.home] * ~fixtures.is_neutral,
        "rest": np.vecdot(rest, hidden.rest[day]),
        "absences": absences_gap,
    }


def played_margins(season: Season, strengths: Strengths, parameters: Parameters) -> Floats:
    """The forecast of each game played, as of its own date."""
    day, home, away = season.fixtures.day, season.fixtures.home, season.fixtures.away
    today, absences = (rows[day, home] - rows[day, away] for rows in (strengths.today, strengths.absences))
    parts = margin_parts(strengths.hidden, parameters, season.fixtures, season.circumstances, today, absences)
    return sum(parts.values(), np.zeros(len(day)))


def _second_opinions(
    season: Season, parameters: Parameters, rating: Floats, variance: Floats
) -> tuple[Floats, Floats]:
    """What title odds add to the filter's rating, and what the players' ratings and recent form add.

    The filter never sees these, since the next line would undo them. Title odds count as far as the rating
    is in doubt, and not beside lines, which are newer and say more.
    """
    games = season.timeline.games
    weight = parameters["title_odds_weight"] * variance * (1 - season.priced_share) * (games > 0)
    from_title_odds = np.nan_to_num(season.futures.by_title_odds - centred(rating)) * weight / (1 + weight)
    by_players = season.lineups.healthy @ lineup_effects(parameters)
    is_known = season.has_last_roster & (np.arange(len(games))[:, None] >= season.roster_row)
    gap = (by_players - rating) * is_known
    gap -= is_known * gap.sum(axis=1, keepdims=True) / is_known.sum(axis=1, keepdims=True).clip(1)
    recent_form = season.recent_form @ [parameters[name] for name in RECENT_FORM]
    return from_title_odds, parameters["players_share"] * gap + recent_form


def _stretch(fixtures: Fixtures, parameters: Parameters) -> Floats:
    """Gaps widen in the postseason, where the best players play longer."""
    return np.where(fixtures.is_postseason, parameters["postseason_stretch"], 1.0)


def _opening_belief(season: Season, parameters: Parameters, state: State, opening: Opening) -> Belief:
    ones, effects = np.ones(season.timeline.teams), (HOME_EFFECTS, REST_EFFECTS, LINEUP_EFFECTS)
    mean = Hidden(
        opening.from_last_season + opening.from_futures[season.opening_row],
        0 * ones,
        COURT_KEPT_PER_SUMMER * carried(state, "courts", season.evidence),
        *(np.array([parameters[name] for name in group]) for group in effects),
    )
    variance = Hidden(
        opening.variance[season.opening_row],
        ones * parameters["form_drift_sd_points"] ** 2 / (1 - parameters["form_kept_share"] ** 2),
        ones * COURT_SD_POINTS**2,
        *(np.array([effect.opening_sd_points**2 for effect in group.values()]) for group in effects),
    )
    return Belief(mean.joined(), np.diag(variance.joined()))


def _observations(season: Season, parameters: Parameters, changes: Floats) -> Observations:
    timeline, fixtures, lineups = season.timeline, season.fixtures, season.lineups
    team = np.eye(timeline.teams)
    gap = (team[fixtures.home] - team[fixtures.away]) * _stretch(fixtures, parameters)[:, None]
    home, rest = np.hsplit(season.circumstances, [len(HOME_EFFECTS)])
    court = team[fixtures.home] * ~fixtures.is_neutral[:, None]
    design = Hidden(gap, gap, court, home, rest, lineup=changes[:, 0] - changes[:, 1])
    missing = lineups.fielded - lineups.healthy[fixtures.day[:, None], timeline.sides]
    doubt = parameters["lineup_doubt_share"] * np.linalg.norm(missing @ lineup_effects(parameters), axis=1)
    has_line = np.isfinite(season.closing_margin)
    sd = np.where(has_line, parameters["line_sd_points"], parameters["margin_sd_points"])
    points = np.where(has_line, season.closing_margin, season.fair_margin)
    return Observations(timeline.known_day, design.joined(), points, np.hypot(sd, doubt), has_line)


def _steps(season: Season, parameters: Parameters) -> Steps:
    timeline, lineups, teams = season.timeline, season.lineups, season.timeline.teams
    day = np.union1d(timeline.known_day, timeline.postseason_day)
    shape = len(day), 3 * teams + len(HOME_EFFECTS | REST_EFFECTS | LINEUP_EFFECTS)
    steps = Steps(day, np.ones(shape), np.zeros(shape), np.zeros(shape))
    kept, drift, shift = (Hidden.within(rows, teams) for rows in steps[1:])
    kept.form[:] = parameters["form_kept_share"]
    kept.form[day == timeline.postseason_day] *= parameters["postseason_form_kept_share"]
    drift.lasting[:] = parameters["lasting_drift_sd_points"] ** 2
    drift.form[:] = parameters["form_drift_sd_points"] ** 2
    drift.home[:, [*HOME_EFFECTS].index("home_points")] = HOME_DRIFT_SD_POINTS**2

    # Without a box score, who was missing can only show as form. With one, their value is itself in doubt.
    sides = np.searchsorted(day, timeline.known_day)[:, None], timeline.sides
    drift.form[sides] += ~season.turns.has_box_score * parameters["no_box_score_drift_sd_points"] ** 2
    unforeseen = lineups.fielded - lineups.expected[season.fixtures.day[:, None], timeline.sides]
    drift.form[sides] += (parameters["lineup_drift_share"] * unforeseen @ lineup_effects(parameters)) ** 2

    surprise = ROUT_POINTS * np.tanh(np.nan_to_num(season.fair_margin - season.closing_margin) / ROUT_POINTS)
    share = (
        parameters["reaction_share"] + ~season.turns.has_box_score * parameters["no_box_score_reaction_share"]
    )
    reaction = share * np.outer(surprise, (1, -1))
    shift.lasting[sides] = parameters["lasting_reaction_share"] * reaction
    shift.form[sides] = (1 - parameters["lasting_reaction_share"]) * reaction
    return steps
