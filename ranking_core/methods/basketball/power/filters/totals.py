"""The filter behind the totals: the league's level of scoring, and what each team adds to it at both ends."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.basketball.power.filters.tracking import Observations, Steps, track
from ranking_core.methods.basketball.power.lineups import baseline, fielded_changes
from ranking_core.methods.basketball.power.parameters import PLAYER_EFFECTS
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.basketball.power.timeline import Timeline, by_side
from ranking_core.methods.core.kalman import Belief
from ranking_core.methods.core.method import Fixtures, Parameters, State
from ranking_core.methods.generic.tallies import carried

TEAM_KEPT_PER_SUMMER = 0.6
TEAM_SD_POINTS, TEAM_DRIFT_SD_POINTS = 3.0, 0.5
LEVEL_SD_POINTS, LEVEL_DRIFT_SD_POINTS = 6.0, 0.4
GUESSED_POINTS_PER_MINUTE, GUESSED_LEVEL_SD_POINTS = 4.0, 40.0
"""For a league of which nothing is known: a professional game's scoring, which the first results replace."""
POSTSEASON_POINTS, POSTSEASON_SD_POINTS = -5.0, 3.0
LINE_SD_POINTS, RESULT_SD_POINTS = 2.0, 16.0
REACTION_SHARE = 0.04
POSSESSIONS = {
    "field_goals_attempted": 1.0,
    "free_throws_attempted": 0.44,
    "offensive_rebounds": -1.0,
    "turnovers": 1.0,
}
PACE_PRIOR_GAMES = 5
PLAYER_SDS = 5 * np.array([effect.opening_sd_points for effect in PLAYER_EFFECTS.values()])


class Totals(NamedTuple):
    """Arrays with a row for each of `Timeline.days`."""

    team: Floats
    """By teams: points that it adds to a game's total, by scoring or by conceding. Pace is part of it."""
    full_strength: Floats
    """The same with nobody out."""
    level: Floats
    postseason: Floats
    player_effects: Floats

    def of(self, fixtures: Fixtures) -> Floats:
        day = fixtures.day
        teams = self.team[day, fixtures.home] + self.team[day, fixtures.away]
        return teams + self.level[day] + self.postseason[day] * fixtures.is_postseason


def track_totals(season: Season, parameters: Parameters, state: State) -> Totals:
    timeline, teams, played = season.timeline, season.timeline.teams, season.evidence.played
    last_season = TEAM_KEPT_PER_SUMMER * carried(state, "scoring", season.evidence)
    level, level_sd = _opening_level(timeline, parameters, state)
    sd = np.array([*[TEAM_SD_POINTS] * teams, level_sd, POSTSEASON_SD_POINTS, *PLAYER_SDS])
    effects = state.get("scoring_effects", np.zeros(len(PLAYER_SDS)))
    mean = np.hstack([last_season, level, POSTSEASON_POINTS * timeline.game_scale, effects])
    belief = Belief(mean, np.diag(sd**2))

    total = by_side(played, "points").sum(axis=1)
    line = played["total"].to_numpy(float)
    playing = np.eye(teams)[timeline.sides].sum(axis=1)
    usual = baseline(season.lineups, np.ones(teams))
    changes = fielded_changes(timeline, season.lineups, usual).sum(axis=1)
    observations = Observations(
        timeline.known_day,
        design=np.column_stack([playing, np.ones(len(total)), season.fixtures.is_postseason, changes]),
        points=np.where(np.isnan(line), total, line),
        sd_points=np.where(np.isnan(line), RESULT_SD_POINTS, LINE_SD_POINTS),
    )
    day, step_of_game = np.unique(timeline.known_day, return_inverse=True)
    shift = np.zeros((len(day), len(sd)))
    shift[step_of_game[:, None], timeline.sides] = REACTION_SHARE * np.nan_to_num(total - line)[:, None]
    drift = np.array([*[TEAM_DRIFT_SD_POINTS] * teams, LEVEL_DRIFT_SD_POINTS, 0.0, *0 * PLAYER_SDS]) ** 2
    steps = Steps(day, np.ones(shift.shape), np.broadcast_to(drift, shift.shape), shift)

    means = np.array([mean for mean, _ in track(belief, observations, steps)])
    mean = means[np.searchsorted(day, timeline.days, side="right")]
    own, (levels, postseason), effects = mean[:, :teams], mean[:, teams : teams + 2].T, mean[:, teams + 2 :]
    today, healthy = (
        own + np.matvec(lineup - usual, effects)
        for lineup in (season.lineups.expected, season.lineups.healthy)
    )
    average = today.mean(axis=1, keepdims=True)
    return Totals(today - average, healthy - average, levels + 2 * average[:, 0], postseason, effects)


def _opening_level(timeline: Timeline, parameters: Parameters, state: State) -> tuple[float, float]:
    """The points in an average game before the season's first, and their standard deviation."""
    level = state["level"].item() if "level" in state else parameters["total_points"]
    if level:
        return level, LEVEL_SD_POINTS
    return GUESSED_POINTS_PER_MINUTE * timeline.game_rules.minutes, GUESSED_LEVEL_SD_POINTS


def pace_shares(season: Season, state: State) -> Floats:
    """Days by teams: the share by which its games have more possessions a minute than the league's."""
    played, timeline = season.evidence.played, season.timeline
    possessions = sum(weight * by_side(played, name).sum(axis=1) for name, weight in POSSESSIONS.items())
    minutes = by_side(played, "minutes").sum(axis=1)
    is_known = (possessions > 0) & (minutes > 0)
    log_pace = np.log(np.where(is_known, possessions, 1) / np.where(is_known, minutes, 1))
    games, sums = timeline.by_team(is_known, is_known), timeline.by_team(log_pace, log_pace)
    league = sums.sum(axis=1, keepdims=True) / games.sum(axis=1, keepdims=True).clip(1)
    last_season = TEAM_KEPT_PER_SUMMER * carried(state, "pace", season.evidence)
    shares: Floats = (sums - games * league + PACE_PRIOR_GAMES * last_season) / (games + PACE_PRIOR_GAMES)
    shares -= shares.mean(axis=1, keepdims=True)
    return shares
