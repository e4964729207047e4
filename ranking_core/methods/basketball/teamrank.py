"""TeamRank: strength flows along a graph whose links are learned from box scores.

From "Learning to Rank Sports Teams on a Graph". A day's ratings add up to one.

- `STAT_weight`, for each of `STATS`: θ, what a lead of one standard deviation adds to a link's logarithm.
- `home_weight`: η, the same for playing at home.
- `variance_ratio`: τ²/σ². The larger it is, the sooner the games outweigh the prior.
- `STAT_sd`: the standard deviation of a game's lead in that statistic.
- `STAT_per_point`: the usual lead in it for each point of margin, which stands in for a missing box score.
- `prior_method`: whose ratings are the prior, as a position in `PRIOR_METHODS`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy
from scipy.sparse import csr_array

from ranking_core.leagues.evidence import Days, Evidence, Floats, Ints, as_days
from ranking_core.methods import method_of
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.core.random_walk import settle
from ranking_core.methods.core.scale import scale_fitter
from ranking_core.methods.core.search import ConvergenceError
from ranking_core.methods.generic.tallies import SCALE, Tallies, from_scratch

PRIOR_METHODS = ("wins", "massey", "colley", "pagerank", "elo", "ensemble", "bayes_ensemble")
STATS = ("points", "rebounds", "assists", "turnovers", "fouls")
WEIGHTS = tuple(f"{term}_weight" for term in (*STATS, "home"))
DEFAULTS = {
    **dict.fromkeys(WEIGHTS, 0.0),
    **{f"{stat}_sd": sd for stat, sd in zip(STATS, (13.0, 9.0, 7.0, 5.0, 5.0), strict=True)},
    **{f"{stat}_per_point": 0.0 for stat in STATS[1:]},
    **SCALE,
    "points_weight": 0.5,
    "variance_ratio": 0.01,
    "prior_method": 0.0,
    "logit_per_rating": 2.0,
}

LESSON_SHARES = (0.2, 0.3, 0.4, 0.5)
"""How far into each regular season a fit ranks the teams. Ranking only at halfway learns mostly noise."""
FEWEST_GAMES_A_TEAM = 20
"""A regular season with fewer teaches nothing: its final order is itself mostly noise."""
FEWEST_LESSON_GAMES = 300
"""Of all seasons together."""
SETTLED_TAU = 0.03
"""About what one season's τ varies by chance."""
SEED = 0
SEARCH_BOUNDS = [(0.0, 1.0)] * 3 + [(-1.0, 0.0)] * 3 + [(-3.0, 0.0)]
"""The weights, each with the sign that common sense gives it, and then log₁₀ of `variance_ratio`."""


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    tallies = Tallies.of(evidence, days)
    terms = _link_terms(evidence.played, parameters)
    for_home, for_away = np.exp((terms * [parameters[name] for name in WEIGHTS]).sum(axis=-1))
    links = tallies.by_pair(tallies.away, tallies.home, for_home)
    links += tallies.by_pair(tallies.home, tallies.away, for_away)
    games = tallies.games
    prior, next_state = _prior(evidence, tallies, parameters, state)
    rating = _strengths(links, games, prior, parameters["variance_ratio"])
    return replace(from_scratch(rating, rating * tallies.teams, games, parameters), state=next_state)


def _strengths(links: Floats, games: Ints, prior: Floats, variance_ratio: Floats | float) -> Floats:
    """The paper's equation 5. `links[..., j, i]` is the sum of ρ for team i over its games with team j."""
    per_game = links / games.clip(1)[..., None, :]
    outflow = per_game.sum(axis=-1, keepdims=True)
    weight_of_games = games * variance_ratio
    strength = settle(
        per_game / np.where(outflow > 0, outflow, 1), weight_of_games / (weight_of_games + 1), prior
    )
    shares: Floats = strength / strength.sum(axis=-1, keepdims=True)
    return shares


def _leads(games: pd.DataFrame) -> Floats:
    """Games by `STATS`: the home side's lead, NaN without a box score."""

    def lead(stat: str) -> Floats:
        return np.asarray(games[f"home_{stat}"] - games[f"away_{stat}"], dtype=np.float64)

    rebounds = lead("offensive_rebounds") + lead("defensive_rebounds")
    return np.column_stack([games["home_margin"].to_numpy(float), rebounds, *map(lead, STATS[2:])])


def _link_terms(games: pd.DataFrame, parameters: Parameters) -> Floats:
    """The home and then the away side, by games, by what each of `WEIGHTS` multiplies."""
    leads = _leads(games)
    usual = leads[:, :1] * [1.0, *(parameters[f"{stat}_per_point"] for stat in STATS[1:])]
    scores = np.where(np.isnan(leads), usual, leads) / [parameters[f"{stat}_sd"] for stat in STATS]
    is_hosted = ~games["is_neutral"].to_numpy(bool)
    return np.stack([np.column_stack([scores, is_hosted]), np.column_stack([-scores, np.zeros(len(games))])])


def _prior(
    evidence: Evidence, tallies: Tallies, parameters: Parameters, state: State
) -> tuple[Floats, State]:
    """Wins, or another method's ratings with the mean and spread of the wins, so that θ suits either."""
    wins = tallies.by_team(tallies.winner)
    prior, name = wins, PRIOR_METHODS[int(parameters["prior_method"])]
    if name != "wins":
        method = method_of(evidence.league, name)
        constants = {**method.defaults, **evidence.league.constants.get(name, {})}
        ratings = method.rate(evidence, tallies.days, constants, state)
        scores, state = _standardised(ratings.rating), ratings.state
        prior = (wins.mean(axis=1, keepdims=True) + wins.std(axis=1, keepdims=True) * scores).clip(0)
    return np.where(prior.any(axis=1, keepdims=True), prior, 1.0), state


def _standardised(rating: Floats) -> Floats:
    spread = rating.std(axis=1, keepdims=True)
    scores: Floats = (rating - rating.mean(axis=1, keepdims=True)) / np.where(spread > 0, spread, 1)
    return scores


class _Lesson(NamedTuple):
    """One season's graph on a few days, and the order in which its regular season ended."""

    terms: Floats
    """Sides of games by `WEIGHTS`."""
    gather: csr_array
    """Adds up a number per side of a game into days by teams by teams, flattened."""
    games: Ints
    prior: Floats
    order: Floats
    """Teams by teams: the sign of the difference in wins."""

    def kendall_tau(self, candidates: Floats) -> Floats:
        """The paper's equation 10, averaged over the days, for each column of `candidates`."""
        sums = self.gather @ np.exp(self.terms @ candidates[:-1])
        links = sums.T.reshape(-1, *self.games.shape, len(self.order))
        strength = _strengths(links, self.games, self.prior, 10 ** candidates[-1, :, None, None])
        agreement = np.sign(strength[..., None] - strength[..., None, :]) * self.order
        tau: Floats = agreement.mean(axis=(1, 2, 3)) * len(self.order) / (len(self.order) - 1)
        return tau


def _lesson(season: Evidence, parameters: Parameters) -> _Lesson:
    """`season` holds only regular-season games that have been played."""
    cuts = (np.array(LESSON_SHARES) * len(season.games)).astype(int)
    tallies = Tallies.of(season, as_days(season.games["counts_from"])[cuts])
    teams, sides = tallies.teams, np.concatenate([tallies.home, tallies.away])
    day, side = np.nonzero(np.tile(tallies.counts_from, 2) <= tallies.days[:, None])
    cell = (day * teams + np.roll(sides, len(season.games))[side]) * teams + sides[side]
    wins = np.bincount(tallies.winner, minlength=teams)
    return _Lesson(
        terms=_link_terms(season.games, parameters).reshape(len(sides), -1),
        gather=csr_array((np.ones(len(side)), (cell, side)), shape=(len(cuts) * teams**2, len(sides))),
        games=tallies.games,
        prior=_prior(season, tallies, parameters, {})[0],
        order=np.sign(wins[:, None] - wins).astype(float),
    )


def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
    """Learns the link by maximising Kendall's τ against each regular season's wins, and then the scale."""
    regular = [replace(season, games=season.played.query("stage == 'regular'")) for season in seasons]
    regular = [
        season for season in regular if 2 * len(season.games) >= FEWEST_GAMES_A_TEAM * len(season.teams)
    ]
    if sum(len(season.games) for season in regular) >= FEWEST_LESSON_GAMES:
        parameters = {**parameters, **_describe_leads(pd.concat(season.games for season in regular))}
        parameters = {
            **parameters,
            **_learn_link([_lesson(season, parameters) for season in regular], parameters),
        }
    return scale_fitter(rate)(seasons, parameters)


def _describe_leads(games: pd.DataFrame) -> Parameters:
    """The spread of each statistic and its slope on the margin, where enough box scores tell."""
    leads = _leads(games)
    described = {"points_sd": float(leads[:, 0].std())}
    for stat, lead in zip(STATS[1:], leads.T[1:], strict=True):
        known, margin = lead[~np.isnan(lead)], leads[~np.isnan(lead), 0]
        if len(known) >= FEWEST_LESSON_GAMES and known.any():
            described[f"{stat}_sd"] = float(known.std())
            described[f"{stat}_per_point"] = float(known @ margin / (margin @ margin))
    return described


def _learn_link(lessons: Sequence[_Lesson], start: Parameters) -> Parameters:
    def loss(candidates: Floats) -> Any:
        return -sum(lesson.kendall_tau(candidates) for lesson in lessons)

    present = [*(start[name] for name in WEIGHTS), np.log10(start["variance_ratio"])]
    limits: Floats = np.array(SEARCH_BOUNDS)
    search = scipy.optimize.differential_evolution(
        loss,
        scipy.optimize.Bounds(limits[:, 0], limits[:, 1]),
        x0=np.clip(present, limits[:, 0], limits[:, 1]),
        rng=SEED,
        popsize=8,
        maxiter=30,
        tol=0,
        polish=False,  # τ moves in steps, so there is no gradient to follow.
        vectorized=True,
        updating="deferred",
    )
    # The best candidate owes its lead to a few lucky pairs. The survivors' mean ranks new seasons better.
    best = search.population.mean(axis=0).tolist()
    # The search is stopped early on purpose, so it has converged if its survivors agree on the score.
    spread = np.std(search.population_energies) / max(len(lessons), 1)
    if spread > SETTLED_TAU:
        raise ConvergenceError(f"TeamRank's weights did not converge: τ still varies by {spread:.2f}")
    return {**dict(zip(WEIGHTS, best[:-1], strict=True)), "variance_ratio": 10 ** best[-1]}


METHOD = Method(rate, DEFAULTS, fit, carries_state=True)
