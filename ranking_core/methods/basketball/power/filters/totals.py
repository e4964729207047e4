"""The filter behind the totals: the league's level of scoring, and what each team adds to it at both ends."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.basketball.power.filters.opening import baseline, fielded_changes
from ranking_core.methods.basketball.power.filters.tracking import Observations, Steps, track
from ranking_core.methods.basketball.power.parameters import TRAITS
from ranking_core.methods.basketball.power.players.lineups import add_up
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.basketball.power.timeline import Timeline, by_side
from ranking_core.methods.core.kalman import Belief
from ranking_core.methods.core.method import Fixtures, Parameters, State
from ranking_core.methods.generic.tallies import carried

TEAM_KEPT_PER_SUMMER = 0.6
TEAM_SD_POINTS, TEAM_DRIFT_SD_POINTS = 3.0, 0.5
LEVEL_SD_POINTS, LEVEL_DRIFT_SD_POINTS = 6.0, 0.4
POSTSEASON_POINTS, POSTSEASON_SD_POINTS = -5.0, 3.0
LINE_SD_POINTS, RESULT_SD_POINTS = 2.0, 16.0
REACTION_SHARE = 0.04
LINEUP_SD_POINTS = 0.3
SCORING_TRAITS = ("presence", "points", "assists")
"""These are all tuned. A drift is from one day of games to the next."""
GUESSED_POINTS_PER_MINUTE, GUESSED_LEVEL_SD_POINTS = 4.0, 40.0
"""Assumed where nothing is known: a professional game's scoring, which the first results replace."""


class Hidden(NamedTuple):
    """The parts of the filter's state, each along the last axis."""

    team: Floats
    level: Floats
    postseason: Floats
    lineup: Floats
    """The points for a unit of each of `_qualities`."""

    @classmethod
    def within(cls, state: Floats, teams: int) -> Hidden:
        """Views of an array's parts."""
        return cls(*np.split(state, np.cumsum((teams, 1, 1)), axis=-1))


class Totals(NamedTuple):
    """Arrays with a row for each of `Timeline.days`."""

    team: Floats
    """By teams: points that it adds to a game's total, by scoring or by conceding. Pace is part of it."""
    full_strength: Floats
    """The same with nobody out."""
    level: Floats
    postseason: Floats
    lineup_effects: Floats

    def of(self, fixtures: Fixtures) -> Floats:
        day = fixtures.day
        teams = self.team[day, fixtures.home] + self.team[day, fixtures.away]
        return teams + self.level[day] + self.postseason[day] * fixtures.is_postseason


def track_totals(season: Season, parameters: Parameters, state: State) -> Totals:
    timeline, teams, played = season.timeline, season.timeline.teams, season.evidence.played
    lineups = add_up(timeline, season.turns, season.squads, season.chances, _qualities(season))
    total, line = by_side(played, "points").sum(axis=1), played["total"].to_numpy(float)
    usual, has_line = baseline(season, lineups.healthy, 1.0), np.isfinite(line)
    design = Hidden(
        team=np.eye(teams)[timeline.sides].sum(axis=1),
        level=np.ones((len(total), 1)),
        postseason=season.fixtures.is_postseason[:, None].astype(float),
        lineup=fielded_changes(season, lineups.fielded, usual).sum(axis=1),
    )
    points, sd = np.where(has_line, line, total), np.where(has_line, LINE_SD_POINTS, RESULT_SD_POINTS)
    seen = Observations(timeline.known_day, np.hstack(design), points, sd, has_line)

    belief = _opening_belief(season, parameters, state, qualities=usual.shape[-1])
    day, step_of_game = np.unique(timeline.known_day, return_inverse=True)
    shape = len(day), len(belief.mean)
    steps = Steps(day, np.ones(shape), np.zeros(shape), np.zeros(shape))
    drift, shift = Hidden.within(steps.drift_variance, teams), Hidden.within(steps.shift, teams)
    drift.team[:], drift.level[:] = TEAM_DRIFT_SD_POINTS**2, LEVEL_DRIFT_SD_POINTS**2
    shift.team[step_of_game[:, None], timeline.sides] = REACTION_SHARE * np.nan_to_num(total - line)[:, None]

    nothing = np.zeros((0, len(belief.mean)))
    hidden = Hidden.within(track(belief, seen, steps, nothing).on(steps, timeline.days).mean, teams)
    today, healthy = (
        hidden.team + np.matvec(lineup - usual, hidden.lineup)
        for lineup in (lineups.expected, lineups.healthy)
    )
    average = today.mean(axis=1, keepdims=True)
    level = (hidden.level + 2 * average).ravel()
    return Totals(today - average, healthy - average, level, hidden.postseason.ravel(), hidden.lineup)


def _qualities(season: Season) -> list[Floats]:
    """Days by players: what may bear on a total."""
    traits = [season.form.traits[season.form.latest, [*TRAITS].index(name)] for name in SCORING_TRAITS]
    return [season.worth.lean.points, season.worth.net.points, *traits]


def _opening_belief(season: Season, parameters: Parameters, state: State, qualities: int) -> Belief:
    timeline = season.timeline
    level, level_sd = _opening_level(timeline, parameters, state)
    mean = Hidden(
        team=TEAM_KEPT_PER_SUMMER * carried(state, "scoring", season.evidence),
        level=np.array([level]),
        postseason=np.array([POSTSEASON_POINTS * timeline.game_scale]),
        lineup=state.get("scoring_effects", np.zeros(qualities)),
    )
    sd = np.repeat([TEAM_SD_POINTS, level_sd, POSTSEASON_SD_POINTS, LINEUP_SD_POINTS], [*map(len, mean)])
    return Belief(np.concatenate(mean), np.diag(sd**2))


def _opening_level(timeline: Timeline, parameters: Parameters, state: State) -> tuple[float, float]:
    """The points in an average game before the season's first, and their standard deviation."""
    level = state["level"].item() if "level" in state else parameters["total_points"]
    if level:
        return level, LEVEL_SD_POINTS
    return GUESSED_POINTS_PER_MINUTE * timeline.game_rules.minutes, GUESSED_LEVEL_SD_POINTS
