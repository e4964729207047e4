"""Reads ratings, forecasts and players' values off the two filters."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from ranking_core.leagues.evidence import Days, Evidence, Floats, as_days
from ranking_core.methods.basketball.power.circumstances import circumstances
from ranking_core.methods.basketball.power.filters.margins import (
    Strengths,
    margin_parts,
    played_margins,
    track_strengths,
)
from ranking_core.methods.basketball.power.filters.totals import pace_shares, track_totals
from ranking_core.methods.basketball.power.lineups import losses
from ranking_core.methods.basketball.power.players import STARTER_MINUTES, remember
from ranking_core.methods.basketball.power.season import Season, read_season
from ranking_core.methods.basketball.power.timeline import day_numbers
from ranking_core.methods.core.method import Fixtures, Forecasts, Parameters, Ratings, State, result_days

NOISE_PRIOR_GAMES = 600
"""The weight of the fitted `margin_sd_points` against this season's own errors."""
VARIANCE_PER_DAY_AHEAD = 0.7
"""Squared points that a margin's error gains for each day between a forecast and its game."""
STAYING_CHANCE = 0.3
"""A player less likely than this to play for a healthy team does not open the next season on it."""


def input_days(evidence: Evidence) -> Days:
    dated = (as_days(table["date"]) for table in (evidence.futures, evidence.absences))
    return np.concatenate([result_days(evidence), *dated])


def rate(evidence: Evidence, dates: Days, parameters: Parameters, state: State) -> Ratings:
    season = read_season(evidence, dates, parameters, state)
    strengths, totals = track_strengths(season, parameters, state), track_totals(season, parameters, state)
    timeline = season.timeline
    rows = timeline.rows(day_numbers(evidence, dates))
    margin_sd = margin_sds(season, played_margins(season, strengths, parameters), parameters)

    def forecast(fixtures: Fixtures) -> Forecasts:
        days_ahead = (fixtures.game_date - dates[fixtures.day]).astype(float).clip(0)
        fixtures = fixtures._replace(day=rows[fixtures.day])
        parts = margin_parts(
            strengths, parameters, fixtures, circumstances(evidence, timeline, fixtures), days_ahead
        )
        margin = np.add.reduce([*parts.values()])
        sd = parameters["win_sd_share"] * np.sqrt(
            margin_sd[fixtures.day] ** 2 + VARIANCE_PER_DAY_AHEAD * days_ahead
        )
        return Forecasts(ndtr(margin / sd), np.zeros(len(margin)), margin, totals.of(fixtures), parts)

    rating = (strengths.full_strength + strengths.absences)[rows]
    rating -= rating.mean(axis=1, keepdims=True)
    pace = pace_shares(season, state)
    # At the league's pace, a team's games are high-scoring as far as its offence is better than its defence.
    lean = (totals.team - pace * totals.level[:, None])[rows]
    last = int(rows[-1])
    return Ratings(
        rating=rating,
        games=timeline.games[rows].astype(np.int64),
        is_ranked=np.ones(rating.shape, bool),
        forecast=forecast,
        rating_sd=_rating_sd(season, strengths, parameters)[rows],
        details={
            "offence": (rating + lean) / 2,
            "defence": (rating - lean) / 2,
            "full_strength_rating": rating - strengths.absences[rows],
        },
        players=_players(season, strengths, last),
        state={
            **team_state(season, strengths, last),
            **player_state(season, last),
            "scoring": totals.full_strength[last],
            "scoring_effects": totals.player_effects[last],
            "pace": pace[last],
            "level": totals.level[[last]],
        },
    )


def margin_sds(season: Season, forecasts: Floats, parameters: Parameters) -> Floats:
    """By day: how far margins fall from their forecasts. It has grown over the years, so it is tracked."""
    timeline = season.timeline
    squares = np.append(0.0, (timeline.margin - forecasts) ** 2).cumsum()
    games = np.searchsorted(timeline.known_day, timeline.days, side="right")
    prior = NOISE_PRIOR_GAMES * parameters["margin_sd_points"] ** 2
    variance: Floats = (prior + squares[games]) / (NOISE_PRIOR_GAMES + games)
    return np.sqrt(variance)


def team_state(season: Season, strengths: Strengths, row: int) -> State:
    return {
        "teams": np.array(season.evidence.teams),
        "ratings": strengths.full_strength[row],
        "courts": strengths.court[row],
    }


def player_state(season: Season, row: int) -> State:
    roster, (_, healthy_chance) = season.roster, season.chances
    stays = (roster.row == row) & (healthy_chance > STAYING_CHANCE)
    team_names = np.array(season.evidence.teams)[roster.team[stays]]
    players = season.form.player[roster.snapshot[stays]]
    return remember(season.form, season.timeline.days[row], pd.Series(team_names, index=players))


def _rating_sd(season: Season, strengths: Strengths, parameters: Parameters) -> Floats:
    """Lines reveal the market's opinion. Its reaction to results shows how large its own error is."""
    has_line = np.isfinite(season.closing_margin)
    priced_share = season.timeline.by_team(has_line, has_line) / season.timeline.games.clip(1)
    market_variance = parameters["reaction_share"] * parameters["margin_sd_points"] ** 2
    variance: Floats = strengths.variance + priced_share * market_variance
    return np.sqrt(variance)


def _players(season: Season, strengths: Strengths, row: int) -> pd.DataFrame:
    form, is_today = season.form, season.roster.row == row
    snapshot, team = season.roster.snapshot[is_today], season.roster.team[is_today]
    points_per_minute = form.traits[snapshot] @ strengths.player_effects[row] / STARTER_MINUTES
    chance, team_minutes = season.chances[0][is_today], season.timeline.game_rules.team_minutes
    value = losses(team, form.minutes[snapshot], chance, points_per_minute, team_minutes)
    ids = form.ids[form.player[snapshot]]
    return pd.DataFrame(
        {"player": ids, "team": team, "minutes": form.minutes[snapshot], "value_points": value}
    )
