"""A Kalman filter on margins: a strength shared across formats, a part for each, and home advantage."""

import numpy as np

from ranking_core.methods.cricket.matches import (
    ELIGIBILITY,
    all_formats,
    has_played_enough,
    is_full_member,
    is_news,
    matches_played,
    window_start,
)
from ranking_core.methods.cricket.scale import HOME_AND_DRAWS, fitter, forecaster
from ranking_core.methods.evidence import Days, Evidence
from ranking_core.methods.kalman import Belief, observe
from ranking_core.methods.method import Method, Parameters, Ratings, State


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    teams, family = evidence.teams, evidence.league.family
    parts, count = ("shared", *family), len(teams)
    names = np.array([f"{team}/{part}" for part in parts for team in teams], dtype=str)
    mean = np.concatenate(
        [np.where(is_full_member(teams, evidence.first_day), 0.0, -1.5), np.zeros(3 * count)]
    )
    covariance = np.diag(np.repeat([0.5, 0.05, 0.05, 0.05], count))
    drift = np.diag(np.repeat([0.03, 0.01, 0.01, 0.01], count)) / 365
    if state:
        _, here, there = np.intersect1d(names, state["names"], return_indices=True)
        mean[here] = state["mean"][there]
        covariance[np.ix_(here, here)] = state["covariance"][np.ix_(there, there)]
    matches = all_formats(evidence, days[-1])
    news = matches.where(is_news(matches, evidence, state))
    design, rows = np.zeros((len(news.home), len(names))), np.arange(len(news.home))
    for offset in (0, count * np.array([parts.index(league) for league in news.league], dtype=int)):
        design[rows, offset + news.home], design[rows, offset + news.away] = 1, -1
    size = 0.5 + news.margin_wickets / 12 + np.sqrt(news.margin_runs) / 15 + (news.result == "innings")
    observed = (2 * news.home_result - 1) * size - 0.25 * ~news.is_neutral
    belief, means, steps = Belief(mean, covariance), [mean], np.unique(news.counts_from)
    now = min([evidence.first_day, *steps[:1]])
    for day in steps:
        belief = Belief(belief.mean, belief.covariance + drift * (day - now).astype(int))
        is_today, now = news.counts_from == day, day
        belief = observe(belief, design[is_today], observed[is_today], 1.0)
        means.append(belief.mean)
    by_part = np.array(means)[np.searchsorted(steps, days, side="right")].reshape(len(days), 4, count)
    rating = by_part[:, 0] + by_part[:, parts.index(evidence.league.name)]
    own = matches.where(matches.league == evidence.league.name)
    played = matches_played(own, days, window_start(days, parameters), count)
    last = belief.covariance + drift * (days[-1] - now).astype(int)
    return Ratings(
        rating,
        played,
        has_played_enough(played, parameters),
        forecaster(evidence, rating, parameters),
        state={"names": names, "mean": belief.mean, "covariance": last},
    )


DEFAULTS = {**ELIGIBILITY, **HOME_AND_DRAWS, "logit_per_rating": 1.5}
METHOD = Method(rate, DEFAULTS, fitter(rate), carries_state=True)
