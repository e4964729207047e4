"""The default for a league of which only scores are known: a Kalman filter on margins, in its own units.

A margin is the gap between two strengths, plus home advantage, plus noise. The noise's size is learned with
them, as in a dynamic linear model of unknown variance, so each variance here is a multiple of the noise's.
Nobody says how unequal the teams are: a filter runs for each of `SPREADS`, weighted by its forecasts so far.

- `drift`: the standard deviation of a year's change in a strength during a season, as a share of the spread.
- `carry_over`: the share of its strength that a team keeps from one season to the next.
- `newcomer_start`: where a team starts that joins a league under way, as a share of the spread.
- `sharpness`: multiplies the lead that a forecast is made from.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import scipy
from scipy.special import log_ndtr, ndtr, softmax

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints, as_days
from ranking_core.methods.core.kalman import Belief, update
from ranking_core.methods.core.method import Fixtures, Forecasts, Method, Parameters, Ratings, State
from ranking_core.methods.core.search import converged
from ranking_core.methods.generic.least_squares import MOST_CERTAIN_Z
from ranking_core.methods.generic.tallies import DECIMALS, USUAL_DRAWS, Tallies, has_begun, input_days

SPREADS = np.array([0.1, 0.25, 0.45, 0.8, 1.5])
"""Standard deviations of the teams' strengths, from a league of equals to one of mismatches."""
SPREAD_CHANCES = np.array([0.1, 0.3, 0.35, 0.2, 0.05])
HOME_SD, HOME_YEARLY_SD = 0.25, 0.04
MEMORY = 0.7
"""The weight that a season's games keep a year later, in all that is learned about the league as a whole."""
PRIOR_GAMES = 10
"""How many games' weight holds the share of draws, and the margins' shape, near the usual."""
NORMAL_SHAPE = (2 / np.pi) ** 0.5
"""The mean size of a normal variable over its root mean square."""
YEAR = np.timedelta64(365, "D")

DEFAULTS = {"drift": 0.7, "carry_over": 0.75, "newcomer_start": -0.3, "sharpness": 1.0}
SEARCH = {
    "drift": (0.0, 3.0, 0.4),
    "carry_over": (0.0, 1.0, 0.2),
    "newcomer_start": (-3.0, 3.0, 0.7),
}
"""For a fit: each one's bounds, and the standard deviation of the prior that holds it near its default."""
SHARPNESS_SD = 0.1


class Record(NamedTuple):
    """Sums over the games seen. Each has a last axis of `SPREADS`, though only the last two vary along it."""

    games: Floats
    draws: Floats
    sizes: Floats
    squares: Floats
    squared_surprises: Floats
    log_variances: Floats
    """Of the forecasts. It is what a filter pays for hedging."""

    @property
    def noise_variance(self) -> Floats:
        """It is 1 until a game has had a winner, and until then every mean is 0."""
        return np.where(self.squares > 0, self.squared_surprises / self.games.clip(1e-9), 1.0)

    @property
    def log_evidence(self) -> Floats:
        """Of each filter, up to a constant."""
        misfit = self.games * np.log(self.noise_variance) + self.log_variances
        evidence: Floats = np.log(SPREAD_CHANCES) - misfit / 2
        return evidence

    @property
    def draw_share(self) -> Floats:
        return (self.draws + PRIOR_GAMES * USUAL_DRAWS) / (self.games + PRIOR_GAMES)

    @property
    def shape(self) -> Floats:
        """How much more a lead says about the winner than with normal margins. Results of 1-0 give 1.25."""
        wins = self.games - self.draws
        scale = np.sqrt(self.squares / self.games.clip(1e-9)) * NORMAL_SHAPE
        shape: Floats = (self.sizes / np.where(scale > 0, scale, 1) + PRIOR_GAMES) / (wins + PRIOR_GAMES)
        return shape


@dataclass(frozen=True)
class Track:
    """The filters as a season opens, and after each of its dates with a result.

    The hidden quantities are the strengths of `teams`, and then home advantage.
    """

    teams: list[str]
    """The season's, and then those that only the last season had."""
    dates: Days
    is_known: Bools
    """Steps by teams: which make up the league, whose average is zero."""
    mean: Floats
    """Steps by filters by hidden quantities, and so is `variance`."""
    variance: Floats
    record: Floats
    """Steps by the fields of `Record` by filters."""
    last: list[Belief]

    @classmethod
    def of(cls, evidence: Evidence, tallies: Tallies, parameters: Parameters, state: State) -> Self:
        """Through the last of the tallies' days."""
        inherited = state["teams"].tolist() if state else []
        teams = list(dict.fromkeys([*evidence.teams, *inherited]))
        beliefs, record = _opening(teams, parameters, state)
        is_known = np.isin(teams, list(evidence.league.teams_in(evidence.season)) or inherited)
        is_known[len(evidence.teams) :] &= not evidence.league.teams

        known_games = np.searchsorted(tallies.counts_from, tallies.days[-1], side="right")
        dates, firsts = np.unique(tallies.counts_from[:known_games], return_index=True)
        yearly_sd = np.outer(parameters["drift"] * SPREADS, np.append(np.ones(len(teams)), 0))
        steps = [(is_known, *_centred(beliefs, is_known), record)]
        waits = np.diff(dates, prepend=dates[:1]) / YEAR
        for (first, end), years in zip(pairwise([*firsts, known_games]), waits, strict=True):
            design, margin = _design(tallies, slice(first, end), len(teams)), tallies.margin[first:end]
            is_known = is_known | design[:, :-1].any(axis=0)
            updates = [
                update(Belief(mean, covariance + np.diag(sd**2 * years)), design, margin, 1.0)
                for (mean, covariance), sd in zip(beliefs, yearly_sd, strict=True)
            ]
            beliefs = [belief for belief, _, _ in updates]
            counts = len(margin), (margin == 0).sum(), abs(margin).sum(), margin @ margin
            news = [(*counts, surprise @ surprise, 2 * np.log(sd).sum()) for _, surprise, sd in updates]
            record = record + np.array(news).T
            steps.append((is_known, *_centred(beliefs, is_known), record))
        known, means, variances, records = map(np.array, zip(*steps, strict=True))
        return cls(teams, dates, known, means, variances, records, beliefs)

    def step(self, days: Days) -> Ints:
        return np.searchsorted(self.dates, days, side="right")

    def record_at(self, step: Ints) -> Record:
        return Record(*self.record[step].swapaxes(0, 1))

    def lead(self, step: Ints, home: Ints, away: Ints, is_hosted: Bools) -> tuple[Floats, Floats, Floats]:
        """The expected margin from the teams and from home advantage, and the margin's standard deviation."""
        record, hosted = self.record_at(step), is_hosted[:, None]
        weight = softmax(record.log_evidence, axis=1)
        gap, ground = self.mean[step, :, home] - self.mean[step, :, away], self.mean[step, :, -1] * hosted
        # Strengths are measured from their average, so when one is too high the others are a little too low.
        teams = self.is_known[step].sum(axis=1, keepdims=True).clip(2)
        doubt = (self.variance[step, :, home] + self.variance[step, :, away]) * teams / (teams - 1)
        variance = record.noise_variance * (1 + doubt + self.variance[step, :, -1] * hosted)
        return np.vecdot(weight, gap), np.vecdot(weight, ground), np.sqrt(np.vecdot(weight, variance))

    def state(self, tallies: Tallies) -> State:
        """The teams that played, about their own average. A season without a game passes on those it knew."""
        kept = np.flatnonzero(tallies.games[-1] if len(self.dates) else self.is_known[-1])
        if not (len(kept) and self.record[-1].any()):
            return {}
        centring = np.eye(len(self.teams) + 1)[np.append(kept, -1)]
        centring[:-1, kept] -= 1 / len(kept)
        return {
            "teams": np.array(self.teams)[kept],
            "mean": np.array([centring @ mean for mean, _ in self.last]),
            "covariance": np.array([centring @ covariance @ centring.T for _, covariance in self.last]),
            "record": self.record[-1],
        }


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    """A rating is the margin to expect against the average team on neutral ground."""
    tallies = Tallies.of(evidence, days)
    track = Track.of(evidence, tallies, parameters, state)
    step = track.step(days)

    def forecast(fixtures: Fixtures) -> Forecasts:
        seen = step[fixtures.day]
        gap, ground, sd = track.lead(seen, fixtures.home, fixtures.away, ~fixtures.is_neutral)
        record, lead = track.record_at(seen), parameters["sharpness"] * (gap + ground) / sd
        home = ndtr((lead * record.shape[:, 0]).clip(-MOST_CERTAIN_Z, MOST_CERTAIN_Z))
        draw = _draw_chance(lead, sd, record) * evidence.league.allows_draws
        return Forecasts(home * (1 - draw), draw, gap + ground, parts={"teams": gap, "home": ground})

    record = track.record_at(step)
    weight = softmax(record.log_evidence, axis=1)
    mean, variance = (values[step, :, : tallies.teams] for values in (track.mean, track.variance))
    rating = np.vecmat(weight, mean)
    doubt = record.noise_variance[..., None] * variance + (mean - rating[:, None]) ** 2
    return Ratings(
        rating=rating.round(DECIMALS),
        rating_sd=np.sqrt(np.vecmat(weight, doubt)).round(DECIMALS),
        games=tallies.games,
        is_ranked=tallies.is_member & (has_begun(tallies.games) | bool(state)),
        forecast=forecast,
        state=track.state(tallies),
    )


def fit(seasons: Sequence[Evidence], parameters: Parameters) -> Parameters:
    """The dynamics under which the margins were likeliest, and then the sharpness that suits the winners."""
    results = [Tallies.of(evidence, np.array([evidence.next_first_day])) for evidence in seasons]
    bounds, leeway = [limits[:2] for limits in SEARCH.values()], [limits[2] for limits in SEARCH.values()]
    usual, start = (np.array([source[name] for name in SEARCH]) for source in (DEFAULTS, parameters))

    def tracks(values: Floats) -> list[Track]:
        state: State = {}
        dynamics, walked = dict(zip(SEARCH, values, strict=True)), []
        for evidence, tallies in zip(seasons, results, strict=True):
            walked.append(Track.of(evidence, tallies, dynamics, state))
            state = walked[-1].state(tallies)
        return walked

    def loss(values: Floats) -> float:
        record = Record(*np.sum([track.record[-1] - track.record[0] for track in tracks(values)], axis=0))
        return float((((values - usual) / leeway) ** 2).sum() / 2 - np.logaddexp.reduce(record.log_evidence))

    best = converged(scipy.optimize.minimize(loss, start, bounds=bounds, tol=1e-6), "power's drift").x
    leads = np.concatenate(list(map(_winners_leads, seasons, results, tracks(best), strict=True)))

    def misfit(sharpness: float, leads: Floats) -> float:
        return float(((sharpness - 1) / SHARPNESS_SD) ** 2 / 2 - log_ndtr(sharpness * leads).sum())

    search = scipy.optimize.minimize_scalar(misfit, bounds=(0.1, 2.0), args=(leads,))
    sharpness = converged(search, "power's sharpness").x
    return {**dict(zip(SEARCH, best.tolist(), strict=True)), "sharpness": float(sharpness)}


def _opening(teams: list[str], parameters: Parameters, state: State) -> tuple[list[Belief], Floats]:
    """Each filter's belief, and the fields of `Record`, before a season's first game."""
    size = len(teams) + 1
    mean, covariance = np.zeros((len(SPREADS), size)), np.zeros((len(SPREADS), size, size))
    fresh = np.column_stack([np.outer(SPREADS**2, np.ones(len(teams))), np.full(len(SPREADS), HOME_SD**2)])
    record = np.zeros((len(Record._fields), len(SPREADS)))
    if state:
        record = MEMORY * state["record"]
        place = np.array([*map(teams.index, state["teams"].tolist()), -1])
        kept = np.append(np.full(len(place) - 1, parameters["carry_over"]), 1.0)
        spread = SPREADS * np.sqrt(Record(*record).noise_variance) * (Record(*record).squares > 0)
        mean[:] = parameters["newcomer_start"] * spread[:, None]
        mean[:, place] = kept * state["mean"]
        covariance[:, place[:, None], place] = np.outer(kept, kept) * state["covariance"]
        fresh[:, place] *= 1 - kept**2
        fresh[:, -1] = HOME_YEARLY_SD**2
    return [Belief(m, c + np.diag(f)) for m, c, f in zip(mean, covariance, fresh, strict=True)], record


def _design(tallies: Tallies, games: slice, teams: int) -> Floats:
    home, away = tallies.home[games], tallies.away[games]
    design, rows = np.zeros((len(home), teams + 1)), np.arange(len(home))
    design[rows, home], design[rows, away], design[:, -1] = 1, -1, tallies.is_hosted[games]
    return design


def _centred(beliefs: Sequence[Belief], is_known: Bools) -> tuple[Floats, Floats]:
    """Filters by hidden quantities: the means and variances, with strengths less the known teams' average."""
    mean, covariance = map(np.array, zip(*beliefs, strict=True))
    average = np.append(is_known / max(int(is_known.sum()), 1), 0)
    is_team = np.arange(len(average)) < len(is_known)
    with_average = covariance @ average
    removed = 2 * with_average - (with_average @ average)[:, None]
    variance = covariance.diagonal(axis1=1, axis2=2) - removed * is_team
    return mean - np.outer(mean @ average, is_team), variance.clip(0)


def _draw_chance(lead: Floats, sd: Floats, record: Record) -> Floats:
    """The league's odds of a draw, times how much likelier a margin near 0 is in this game than in any."""
    share = record.draw_share[:, 0]
    usual_sd = np.sqrt(record.squares / record.games.clip(1e-9))[:, 0]
    likelier = (usual_sd / sd).clip(1, 3) * np.exp(-np.minimum(lead**2, MOST_CERTAIN_Z**2) / 2)
    chance: Floats = 1 - (1 - share) ** likelier
    return chance


def _winners_leads(evidence: Evidence, tallies: Tallies, track: Track) -> Floats:
    """For each game with a winner, the lead that it was given, in standard deviations."""
    step = track.step(as_days(evidence.played["game_date"]))
    gap, ground, sd = track.lead(step, tallies.home, tallies.away, tallies.is_hosted)
    leads = np.sign(tallies.margin) * (gap + ground) / sd * track.record_at(step).shape[:, 0]
    return np.compress(tallies.margin != 0, leads)


METHOD = Method(rate, DEFAULTS, fit, carries_state=True, input_days=input_days)
