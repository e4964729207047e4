"""Fits the team model: its effects, its settings, recent form, and the noise in a game."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import scipy
from scipy.special import log_ndtr

from ranking_core.leagues.evidence import Floats
from ranking_core.methods.basketball.power.carry import team_state
from ranking_core.methods.basketball.power.filters.margins import Strengths, played_margins, track_strengths
from ranking_core.methods.basketball.power.market import closing_margins
from ranking_core.methods.basketball.power.parameters import EFFECTS, RECENT_FORM, Setting
from ranking_core.methods.basketball.power.rating import margin_sds
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.core.method import Parameters, State
from ranking_core.methods.core.search import converged

RESULT_SHARE = 0.3
"""Assumed: settings are fitted to this much of the result, and the rest of the less noisy closing line."""
TARGET_SD_POINTS = 4.0
"""Measured: how far that falls from a forecast."""
RECENT_FORM_PULL_GAMES, PRIOR_GAMES, WIN_SD_PULL = 20_000, 600, 500.0
"""How firmly the other parameters are held where they were. Assumed."""


def fit_effects(seasons: Sequence[Season], parameters: Parameters) -> Parameters:
    """The filter learns the effects itself: each season starts them where the one before left them."""
    state: State = {}
    for season in seasons:
        strengths = track_strengths(season, parameters, state)
        state, hidden = team_state(season, strengths, -1), strengths.hidden
        learned = np.concatenate([hidden.home[-1], hidden.rest[-1], hidden.lineup[-1]])
        parameters = {**parameters, **dict(zip(EFFECTS, learned, strict=True))}
    return parameters


def fit_settings(chosen: Mapping[str, Setting], seasons: Sequence[Season], start: Parameters) -> Parameters:
    """Least squares on the logs of the factors by which they move, so that none has a bound to sit on.

    Recent form is left out: it is where the lines are wrong, and the lines are most of the target here.
    """
    # The first season starts from nothing, which a later one does not.
    scored = slice(len(seasons[0].timeline.margin) if len(seasons) > 1 else 0, None)
    margin = np.concatenate([season.timeline.margin for season in seasons])
    line = np.concatenate([closing_margins(season.evidence.played) for season in seasons])
    target = np.where(np.isnan(line), margin, line + RESULT_SHARE * (margin - line))
    weight = np.where(np.isnan(line), RESULT_SHARE, 1.0)
    values, (_, leeway, is_share) = np.array([start[name] for name in chosen]), np.array([*chosen.values()]).T

    def moved(logs: Floats) -> Parameters:
        return dict(
            zip(chosen, values * np.exp(logs) / (1 + is_share * values * np.expm1(logs)), strict=True)
        )

    def errors(logs: Floats) -> Floats:
        trial = {**start, **moved(logs), **dict.fromkeys(RECENT_FORM, 0.0)}
        forecast = np.concatenate([played_margins(*each, trial) for each in _walk(seasons, trial)])
        return np.append(((forecast - target) * weight)[scored], TARGET_SD_POINTS * logs / leeway)

    search = scipy.optimize.least_squares(errors, np.zeros(len(values)), ftol=1e-4)
    return moved(converged(search, "power's settings").x)


def without_odds(season: Season) -> Season:
    unknown = np.full_like(season.futures.by_win_total, np.nan)
    futures = season.futures._replace(
        by_win_total=unknown, by_title_odds=unknown, price_row=0 * season.futures.price_row
    )
    return season._replace(futures=futures, closing_margin=np.full_like(season.closing_margin, np.nan))


def fit_recent_form(seasons: Sequence[Season], start: Parameters) -> Parameters:
    """A ridge regression of what the forecasts missed. Results are noisy, so it takes years to move far."""
    gaps, missed = [], []
    for season, strengths in _walk(seasons, start):
        day, home, away = season.fixtures.day, season.fixtures.home, season.fixtures.away
        gaps.append(season.recent_form[day, home] - season.recent_form[day, away])
        missed.append(season.timeline.margin - played_margins(season, strengths, start))
    gap = np.concatenate(gaps)
    gram = gap.T @ gap
    pull = np.diag(gram.diagonal() * RECENT_FORM_PULL_GAMES / len(gap))
    change = np.linalg.lstsq(gram + pull, gap.T @ np.concatenate(missed))[0]
    return {name: start[name] + points for name, points in zip(RECENT_FORM, change, strict=True)}


def fit_noise(seasons: Sequence[Season], start: Parameters) -> Parameters:
    """The latest spread of margins and level of scoring; then how sure a margin makes a win."""
    fitted, gaps = {name: start[name] for name in ("margin_sd_points", "total_points")}, []
    for season, strengths in _walk(seasons, start):
        forecast, played = played_margins(season, strengths, start), season.evidence.played
        sd = margin_sds(season, forecast, fitted)
        gaps.append(np.sign(season.timeline.margin) * forecast / sd[season.fixtures.day])
        points = played["home_points"].sum() + played["away_points"].sum()
        prior_games = PRIOR_GAMES if fitted["total_points"] else 0
        level = (points + prior_games * fitted["total_points"]) / max(len(played) + prior_games, 1)
        fitted = {"margin_sd_points": sd[-1], "total_points": level}
    winners_gap = np.concatenate(gaps)

    def loss(share: float) -> float:
        return float(WIN_SD_PULL * (share - start["win_sd_share"]) ** 2 - log_ndtr(winners_gap / share).sum())

    search = scipy.optimize.minimize_scalar(lambda log_share: loss(np.exp(log_share)), bracket=(-0.1, 0.1))
    return {**fitted, "win_sd_share": np.exp(converged(search, "power's sureness").x)}


def _walk(seasons: Sequence[Season], parameters: Parameters) -> Iterator[tuple[Season, Strengths]]:
    state: State = {}
    for season in seasons:
        strengths = track_strengths(season, parameters, state)
        state = team_state(season, strengths, -1)
        yield season, strengths
