"""Tunes the model to the log loss of its own forecasts, each as of its match's first day.

All three formats are scored, since one alone has too few matches. The log odds are nearly linear in the
logarithms of the parameters, so a pass of the filter for each gives a logistic regression to solve.
"""

from collections.abc import Sequence

import numpy as np
import scipy
from scipy.special import log_expit

from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.core.search import converged
from ranking_core.methods.cricket.matches import Matches, all_formats, format_of
from ranking_core.methods.cricket.power.filtering import Readings
from ranking_core.methods.cricket.power.model import DRAWS, TUNED, draw_logit, mismatch, win_logit
from ranking_core.methods.cricket.power.year import Year, earlier_years, first_belief, parts_after

NUDGE = 1e-5
LEEWAY = 0.3
"""A fit is held near its start, and near the defaults, by priors with this standard deviation."""
DRAW_HALF_LIFE_YEARS = 2.0
"""Draws have grown rarer for decades, so old Tests count for less."""


def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
    years = earlier_years(seasons[0], all_formats(seasons[0], seasons[0].first_day))
    for evidence in seasons:
        matches = all_formats(evidence, evidence.next_first_day)
        matches = matches.where(matches.season == evidence.season)
        years.append(Year(evidence, evidence.season, matches, parts_after(years)))
    scored = Matches._make(
        map(np.concatenate, zip(*(year.matches for year in years[-len(seasons) :]), strict=True))
    )

    def logits(logarithms: Floats) -> Floats:
        trial = {**parameters, **dict(zip(TUNED, np.exp(logarithms), strict=True))}
        return np.concatenate(_forecast_logits(years, trial)[-len(seasons) :])

    if not len(scored.home):
        return parameters
    # A fit for clubs always starts from their own constants.
    untuned = TUNED if seasons[0].league.has_nations else parameters
    start, defaults = (np.log([source[name] for name in TUNED]) for source in (parameters, untuned))
    logit = logits(start)
    terms = np.column_stack([(logits(start + nudge) - logit) / NUDGE for nudge in NUDGE * np.eye(len(start))])
    step = _regress(terms, logit, 2 * scored.home_result - 1, 1.0, toward=defaults - start)
    tuned = dict(zip(TUNED, np.exp(start + step).tolist(), strict=True))
    return {**parameters, **tuned, **_fit_draws(seasons[-1], scored, logit + terms @ step, parameters)}


def _forecast_logits(years: Sequence[Year], parameters: Parameters) -> list[Floats]:
    belief, logits = first_belief(parameters), []
    for year in years:
        run, days = year.run(belief, parameters), year.matches.game_date
        gap, variance = run.predict(Readings(year.match_gaps, year.time(days)), year.seen(days))
        logits.append(win_logit(gap, variance, year.matches.format, parameters))
        belief = run.belief(1.0)
    return logits


def _fit_draws(latest: Evidence, matches: Matches, logit: Floats, parameters: Parameters) -> Parameters:
    if latest.league.format != "test":
        return {}
    start, defaults = (np.array([source[name] for name in DRAWS]) for source in (parameters, DRAWS))
    terms = np.column_stack([np.ones(len(logit)), mismatch(logit)])
    age = latest.season - matches.season
    weight = (matches.format == format_of(latest.league)) * 0.5 ** (age / DRAW_HALF_LIFE_YEARS)
    sign = np.where(matches.is_draw, 1.0, -1.0)
    offset = draw_logit(logit, latest.league, parameters)
    # These are log odds, not logarithms of scales, and they have moved far over the years: hold them loosely.
    step = _regress(terms, offset, sign, weight, toward=defaults - start, leeway=1.0)
    return dict(zip(DRAWS, (start + step).tolist(), strict=True))


def _regress(
    terms: Floats,
    offset: Floats,
    sign: Floats,
    weight: Floats | float,
    toward: Floats,
    leeway: float = LEEWAY,
) -> Floats:
    """The logistic regression's coefficients, with priors at 0 and at `toward`. A `sign` of 0 is ignored."""

    def loss(step: Floats) -> float:
        misfit = -(weight * log_expit(sign * (offset + terms @ step))).sum()
        return float(misfit + (step @ step + (step - toward) @ (step - toward)) / (2 * leeway**2))

    search = scipy.optimize.minimize(loss, np.zeros(len(toward)), tol=1e-3)
    best: Floats = converged(search, "power's weights").x
    return best
