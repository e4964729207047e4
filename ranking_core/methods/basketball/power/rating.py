"""Reads ratings and forecasts off the filters."""

import numpy as np
from scipy.special import ndtr

from ranking_core.leagues.evidence import Days, Evidence, Floats, Ints
from ranking_core.methods.basketball.power.carry import player_state, team_state
from ranking_core.methods.basketball.power.circumstances import circumstances
from ranking_core.methods.basketball.power.filters.margins import (
    Strengths,
    centred,
    margin_parts,
    played_margins,
    track_strengths,
)
from ranking_core.methods.basketball.power.filters.totals import Totals, track_totals
from ranking_core.methods.basketball.power.outlook import Outlook
from ranking_core.methods.basketball.power.player_table import player_table
from ranking_core.methods.basketball.power.season import Season, read_season
from ranking_core.methods.basketball.power.timeline import dated_days, day_numbers
from ranking_core.methods.core.method import Fixtures, Forecasts, Parameters, Ratings, State
from ranking_core.methods.generic.tallies import carried
from ranking_core.methods.generic.tallies import input_days as results_and_opening_days

NOISE_PRIOR_GAMES = 600
"""Assumed: the weight of the fitted `margin_sd_points` against this season's own errors."""
VARIANCE_PER_DAY_AHEAD = 0.7
"""Tuned: squared points that a margin's error gains for each day between a forecast and its game."""
PLAYERS_LEAN_SHARE, TOTALS_LEAN_SHARE = 0.9, 0.5
"""Tuned: how much of either guide to a team's offence minus its defence shows over the next six weeks."""


def input_days(evidence: Evidence) -> Days:
    return np.concatenate([results_and_opening_days(evidence), dated_days(evidence)])


def rate(evidence: Evidence, dates: Days, parameters: Parameters, state: State) -> Ratings:
    season = read_season(evidence, dates, parameters, state)
    strengths, totals = track_strengths(season, parameters, state), track_totals(season, parameters, state)
    timeline, outlook = season.timeline, Outlook.of(season, strengths, parameters)
    rows = timeline.rows(day_numbers(evidence, dates))
    margin_sd = margin_sds(season, played_margins(season, strengths, parameters), parameters)

    def forecast(fixtures: Fixtures) -> Forecasts:
        days_ahead = (fixtures.game_date - dates[fixtures.day]).astype(np.int64).clip(0)
        fixtures = fixtures._replace(day=rows[fixtures.day])
        conditions = circumstances(evidence, timeline, fixtures)
        parts = margin_parts(
            strengths, parameters, fixtures, conditions, outlook.absences(fixtures.day, days_ahead)
        )
        margin = np.add.reduce([*parts.values()])
        sd = parameters["win_sd_share"] * np.sqrt(
            margin_sd[fixtures.day] ** 2 + VARIANCE_PER_DAY_AHEAD * days_ahead
        )
        return Forecasts(ndtr(margin / sd), np.zeros(len(margin)), margin, totals.of(fixtures), parts)

    def ratings_ahead(day: int, days_ahead: Ints) -> Floats:
        row = np.full(len(days_ahead), rows[day])
        return centred(strengths.full_strength[row] + outlook.absences(row, days_ahead))

    chances = outlook.coming_chances(rows)
    full_strength, absences = strengths.full_strength[rows], outlook.points_from(rows, chances)
    rating, lean = centred(full_strength + absences), _lean(season, totals, rows, chances)
    causes = _causes(evidence, strengths, rows, absences, state)
    last = int(rows[-1])
    return Ratings(
        rating=rating,
        games=timeline.games[rows].astype(np.int64),
        is_ranked=np.broadcast_to(
            (rating.any(axis=1) | timeline.games[rows].any(axis=1))[:, None], rating.shape
        ),
        forecast=forecast,
        rating_sd=_rating_sd(season, strengths, parameters)[rows],
        details={
            "offence": (rating + lean) / 2,
            "defence": (rating - lean) / 2,
            "tonight_rating": rating - absences + strengths.absences[rows],
            "full_strength_rating": rating - absences,
            **causes,
        },
        players=player_table(outlook, rows, chances),
        outlook=ratings_ahead,
        state={
            **team_state(season, strengths, last),
            **player_state(season, last),
            **{name: points[-1] for name, points in causes.items()},
            "scoring": totals.full_strength[last],
            "scoring_effects": totals.lineup_effects[last],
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


def _lean(season: Season, totals: Totals, rows: Ints, chances: Floats) -> Floats:
    """Offence minus defence: from the team's players, or without them from its totals, less its pace."""
    squads = season.squads.at(rows)
    by_players = squads.total(squads.shares(chances) * season.worth.lean.points[rows])
    by_totals = (totals.full_strength - season.pace.team * totals.level[:, None])[rows]
    has_players = squads.total(chances) > 0
    average = by_players.sum(axis=1, keepdims=True) / has_players.sum(axis=1, keepdims=True).clip(1)
    return centred(
        np.where(has_players, PLAYERS_LEAN_SHARE * (by_players - average), TOTALS_LEAN_SHARE * by_totals)
    )


def _causes(
    evidence: Evidence, strengths: Strengths, rows: Ints, absences: Floats, state: State
) -> dict[str, Floats]:
    """Running totals that add up to the rating. They carry on, and a summer's change goes to the roster."""
    full_strength, market = strengths.full_strength[rows], strengths.from_market[rows]
    results = full_strength - market - strengths.from_roster[rows] - strengths.from_last_season
    causes = {
        "results_points": results + carried(state, "results_points", evidence),
        "market_points": market + carried(state, "market_points", evidence),
        "injuries_points": absences,
    }
    causes["roster_points"] = full_strength + absences - sum(causes.values())
    return {name: centred(points) for name, points in causes.items()}


def _rating_sd(season: Season, strengths: Strengths, parameters: Parameters) -> Floats:
    """Lines and win totals reveal the market's opinion. Its reaction to results shows its own error."""
    market_variance = parameters["reaction_share"] * parameters["margin_sd_points"] ** 2
    has_win_total = np.isfinite(season.futures.by_win_total)
    priced_share = np.where(season.timeline.games > 0, season.priced_share, has_win_total)
    variance: Floats = strengths.variance + priced_share * market_variance
    return np.sqrt(variance)
