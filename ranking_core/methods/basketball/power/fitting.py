"""Fits the parameters to earlier seasons. Each is held near its start, so thin data moves it little."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import scipy
from scipy.special import expit, log_expit, log_ndtr

from ranking_core.leagues.evidence import Bools, Evidence, Floats, Ints
from ranking_core.methods.basketball.power.availability import ROTATION_MINUTES, UNLISTED
from ranking_core.methods.basketball.power.filters.margins import Strengths, played_margins, track_strengths
from ranking_core.methods.basketball.power.market import Futures, closing_margins
from ranking_core.methods.basketball.power.parameters import (
    EFFECTS,
    FALLBACK_SETTINGS,
    MAIN_SETTINGS,
    PLAYING_LOGITS,
    RECENT_FORM,
    STATUS_SHARES,
    Setting,
)
from ranking_core.methods.basketball.power.rating import margin_sds, player_state, team_state
from ranking_core.methods.basketball.power.season import Season, read_season
from ranking_core.methods.core.method import Parameters, State

RESULT_SHARE = 0.3
"""Settings are fitted to this much of the result and the rest of the closing line, which is less noisy."""
SETTING_PULL_POINTS = 20.0
"""Moving a setting across its whole range costs as much as missing one game by this."""
NUDGE, LONGEST_STEP = 1e-5, 0.2
"""As shares of a setting's range."""
RECENT_FORM_PULL_GAMES = 40_000
PLAYING_PULL = 10.0
PRIOR_LISTINGS = 50.0
PRIOR_GAMES = 600
WIN_SD_PULL = 500.0


def fit(evidence: Sequence[Evidence], parameters: Parameters) -> Parameters:
    if not any(len(season.played) for season in evidence):
        return parameters
    parameters = {**parameters, **_fit_playing(_read(evidence, parameters), parameters)}
    seasons = _read(evidence, parameters)
    parameters = {**parameters, **_fit_effects(seasons, parameters)}
    parameters = {**parameters, **_fit_settings(MAIN_SETTINGS, [seasons], parameters)}
    parameters = {**parameters, **_fit_settings(FALLBACK_SETTINGS, _unpriced(seasons), parameters)}
    parameters = {**parameters, **_fit_recent_form(seasons, parameters)}
    return {name: float(value) for name, value in {**parameters, **_fit_noise(seasons, parameters)}.items()}


def _read(evidence: Sequence[Evidence], parameters: Parameters) -> list[Season]:
    seasons: list[Season] = []
    for one in evidence:
        state = player_state(seasons[-1], len(seasons[-1].timeline.days) - 1) if seasons else {}
        seasons.append(read_season(one, np.array([one.next_first_day]), parameters, state))
    return seasons


def _walk(seasons: Sequence[Season], parameters: Parameters) -> Iterator[tuple[Season, Strengths]]:
    state: State = {}
    for season in seasons:
        strengths = track_strengths(season, parameters, state)
        state = team_state(season, strengths, -1)
        yield season, strengths


def _fit_playing(seasons: Sequence[Season], start: Parameters) -> Parameters:
    """A logistic regression of who played, in which a player counts by the square of their minutes."""
    features, status, has_played, weight = (
        np.concatenate(rows) for rows in zip(*map(_turnout, seasons), strict=True)
    )
    guess = np.array([start[name] for name in PLAYING_LOGITS])
    is_unlisted = status == UNLISTED
    signed, weight = (
        features[is_unlisted] * np.where(has_played, 1, -1)[is_unlisted, None],
        weight[is_unlisted],
    )

    def loss(logits: Floats) -> tuple[float, Floats]:
        fit, pull = signed @ logits, PLAYING_PULL * (logits - guess)
        return pull @ (logits - guess) / 2 - weight @ log_expit(fit), pull - (weight * expit(-fit)) @ signed

    logits = scipy.optimize.minimize(loss, guess, jac=True, method="L-BFGS-B").x
    fitted = dict(zip(PLAYING_LOGITS, logits.tolist(), strict=True))
    for index, name in enumerate(STATUS_SHARES):
        played, expected = has_played[status == index].sum(), expit(features[status == index] @ logits).sum()
        fitted[name] = min((played + PRIOR_LISTINGS * start[name]) / (expected + PRIOR_LISTINGS), 1.0)
    return fitted


def _turnout(season: Season) -> tuple[Floats, Ints, Bools, Floats]:
    """Of each player whose team has a box score that day: features, status, having played, and weight."""
    form, roster, shown = season.form, season.roster, season.form.appearances
    row, days = season.fixtures.day[form.game[shown]], len(season.timeline.days)
    has_played, has_box_score = (
        np.zeros((days, len(form.ids)), bool),
        np.zeros((days, season.timeline.teams), bool),
    )
    has_played[row, form.player[shown]] = has_box_score[row, form.team[shown]] = True
    due = has_box_score[roster.row, roster.team]
    snapshot = roster.snapshot[due]
    weight = (form.minutes[snapshot] / (ROTATION_MINUTES * season.timeline.game_scale)) ** 2
    return (
        roster.features.T[due],
        roster.status[due],
        has_played[roster.row[due], form.player[snapshot]],
        weight,
    )


def _fit_effects(seasons: Sequence[Season], parameters: Parameters) -> Parameters:
    """The filter learns the effects itself: each season starts them where the one before left them."""
    state: State = {}
    for season in seasons:
        strengths = track_strengths(season, parameters, state)
        state = team_state(season, strengths, -1)
        parameters = {**parameters, **dict(zip(EFFECTS, strengths.effects[-1], strict=True))}
    return parameters


def _fit_settings(
    ranges: Mapping[str, Setting], versions: Sequence[Sequence[Season]], start: Parameters
) -> Parameters:
    """One Gauss-Newton step, since each fit starts from the last, over some versions of the same seasons.

    Recent form is left out: it is where the lines are wrong, and the lines are most of the target here.
    """
    seasons = versions[0]
    # The first season starts from nothing, which a later one does not.
    scored = slice(len(seasons[0].timeline.margin) if len(seasons) > 1 else 0, None)
    margin = np.concatenate([season.timeline.margin for season in seasons])
    line = np.concatenate([closing_margins(season.evidence.played) for season in seasons])
    target = np.where(np.isnan(line), margin, line + RESULT_SHARE * (margin - line))
    weight = np.where(np.isnan(line), RESULT_SHARE, 1.0)
    _, lowest, highest = np.array([*ranges.values()]).T
    guess = ((np.array([start[name] for name in ranges]) - lowest) / (highest - lowest)).clip(0, 1)

    def settings(place: Floats) -> Parameters:
        return dict(zip(ranges, lowest + place * (highest - lowest), strict=True))

    def errors(place: Floats) -> Floats:
        trial = {**start, **settings(place), **dict.fromkeys(RECENT_FORM.values(), 0.0)}
        forecasts = (
            np.concatenate([played_margins(*each, trial) for each in _walk(v, trial)]) for v in versions
        )
        missed = (((forecast - target) * weight)[scored] for forecast in forecasts)
        return np.concatenate([*missed, SETTING_PULL_POINTS * (place - guess)])

    missed, reach = errors(guess), ((-guess).clip(-LONGEST_STEP), (1 - guess).clip(max=LONGEST_STEP))
    slopes = np.column_stack([errors(guess + nudge) - missed for nudge in NUDGE * np.eye(len(guess))]) / NUDGE
    moved = guess + scipy.optimize.lsq_linear(slopes, -missed, reach).x
    return settings(moved if np.linalg.norm(errors(moved)) < np.linalg.norm(missed) else guess)


def _unpriced(seasons: Sequence[Season]) -> list[list[Season]]:
    """Two versions of the seasons: with title odds alone, and with no odds at all."""

    def stripped(season: Season, keeps_title_odds: bool) -> Season:
        unknown = np.full_like(season.futures.by_win_total, np.nan)
        futures = Futures(unknown, season.futures.by_title_odds if keeps_title_odds else unknown)
        return season._replace(futures=futures, closing_margin=np.full_like(season.closing_margin, np.nan))

    return [[stripped(season, keeps) for season in seasons] for keeps in (True, False)]


def _fit_recent_form(seasons: Sequence[Season], start: Parameters) -> Parameters:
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
    return {name: start[name] + points for name, points in zip(RECENT_FORM.values(), change, strict=True)}


def _fit_noise(seasons: Sequence[Season], start: Parameters) -> Parameters:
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

    return {**fitted, "win_sd_share": float(scipy.optimize.fminbound(loss, 0.7, 1.3))}
