"""The filter behind the margins.

A game with a closing line is observed through the line, which is ten times as precise as the result. The
result then adds what the market has yet to react to. Any other game is observed through its result.
Title odds, recent form and the sum of the players are added to what the filter gives, and never fed back,
since the next line would undo them.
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
RATING = [*LINEUP_EFFECTS].index("lineup_rating_points")
HALF_SAY_GAMES = 5.0
"""Assumed: after this many box scores, a team's players have half of their say."""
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


class Opinion(NamedTuple):
    """Days by teams: a rating at full strength, and what two causes have added to it this season."""

    points: Floats
    from_market: Floats
    from_roster: Floats


class Strengths(NamedTuple):
    """Arrays with a row for each of `Timeline.days`, by teams."""

    full_strength: Floats
    absences: Floats
    """Points that today's missing players add, so seldom above zero."""
    variance: Floats
    hidden: Hidden
    from_market: Floats
    from_roster: Floats
    """What each has added to `full_strength` this season."""
    from_last_season: Floats
    """By team."""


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
    rating = centred(lasting + hidden.form + np.matvec(lineups.healthy - known - usual, hidden.lineup))
    from_title_odds = _from_title_odds(season, parameters, rating, variance)
    moves = lineups.healthy - lineups.revised
    filtered = Opinion(
        points=rating + from_title_odds,
        from_market=opening.from_futures + from_lines.lasting + from_lines.form + from_title_odds,
        from_roster=np.matvec(moves - baseline(season, moves, unknown_share), hidden.lineup),
    )
    blended = _with_players(season, filtered, parameters["players_share"])
    recent_form = season.recent_form @ [parameters[name] for name in RECENT_FORM]
    return Strengths(
        full_strength=blended.points + recent_form,
        absences=np.matvec(lineups.expected - lineups.healthy, hidden.lineup),
        variance=variance,
        hidden=hidden,
        from_market=blended.from_market,
        from_roster=blended.from_roster,
        from_last_season=opening.from_last_season,
    )


def centred(by_team: Floats) -> Floats:
    above_average: Floats = by_team - by_team.mean(axis=-1, keepdims=True)
    return above_average


def margin_parts(
    strengths: Strengths, parameters: Parameters, fixtures: Fixtures, circumstances: Floats, absences: Floats
) -> dict[str, Floats]:
    """`absences` is fixtures by teams. A fixture's day is an index into `Timeline.days`."""
    day, home, away, hidden = fixtures.day, fixtures.home, fixtures.away, strengths.hidden
    at_home, rest = np.hsplit(circumstances, [len(HOME_EFFECTS)])
    gap, fixture = (
        strengths.full_strength[day, home] - strengths.full_strength[day, away],
        np.arange(len(day)),
    )
    return {
        "teams": gap * _stretch(fixtures, parameters),
        "home": np.vecdot(at_home, hidden.home[day]) + hidden.court[day, home] * ~fixtures.is_neutral,
        "rest": np.vecdot(rest, hidden.rest[day]),
        "absences": absences[fixture, home] - absences[fixture, away],
    }


def played_margins(season: Season, strengths: Strengths, parameters: Parameters) -> Floats:
    """The forecast of each game played, as of its own date."""
    absences = strengths.absences[season.fixtures.day]
    parts = margin_parts(strengths, parameters, season.fixtures, season.circumstances, absences)
    return sum(parts.values(), np.zeros(len(absences)))


def _from_title_odds(season: Season, parameters: Parameters, rating: Floats, variance: Floats) -> Floats:
    """They count as far as a rating is in doubt, and not beside lines, which are newer and say more."""
    weight = (
        parameters["title_odds_weight"] * variance * (1 - season.priced_share) * (season.timeline.games > 0)
    )
    points: Floats = np.nan_to_num(season.futures.by_title_odds - rating) * weight / (1 + weight)
    return points


def _with_players(season: Season, filtered: Opinion, most_share: float) -> Opinion:
    """Leans on the plain sum of a team's players, as its box scores show its rotation and its newcomers."""
    boxes = season.timeline.by_team(*season.turns.has_box_score.T)
    share = most_share * season.has_last_roster * boxes / (boxes + HALF_SAY_GAMES)
    worth = season.lineups.healthy[..., RATING]
    moves = worth - season.lineups.revised[..., RATING]
    moves -= moves[season.roster_row.clip(max=len(moves) - 1), np.arange(season.timeline.teams)]
    gap = worth - filtered.points
    gap -= np.vecdot(share, gap)[:, None] / share.sum(axis=1, keepdims=True).clip(1e-9)
    return Opinion(
        points=filtered.points + share * gap,
        from_market=(1 - share) * filtered.from_market,
        from_roster=(1 - share) * filtered.from_roster + share * moves,
    )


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
