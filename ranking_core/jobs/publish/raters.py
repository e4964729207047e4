"""Rates days from stored data: under the fit in force on each, from the state carried into its season."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from ranking_core.jobs.context import Context
from ranking_core.leagues import League
from ranking_core.leagues.evidence import DAY, Days, Evidence, as_days
from ranking_core.methods import method_of
from ranking_core.methods.basketball.teamrank import PRIOR_METHODS
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from ranking_core.store.facts.evidence import read_evidence, stored_seasons
from ranking_core.store.results import ratings as results
from ranking_core.store.results.changes import read_backlog
from ranking_core.store.results.parameters import Fits, read_fits


@dataclass(frozen=True)
class Rater:
    """A method with its fits."""

    name: str
    method: Method
    fits: Fits
    overrides: Parameters
    """What the settings fix, whatever a fit says."""

    def parameters_on(self, day: date) -> Parameters:
        """The newest fit through an earlier date, and untuned constants before the first."""
        earlier = [through for through in self.fits if through < day]
        return {**self.method.defaults, **(self.fits[earlier[-1]] if earlier else {}), **self.overrides}

    def rate(self, evidence: Evidence, days: Days, state: State) -> Iterator[tuple[Days, Ratings]]:
        """One run of the method for each stretch of `days` that a fit serves.

        The next season's first day, which gives the state to carry on, goes with this season's last fit.
        """
        served = np.minimum(days, evidence.next_first_day - DAY)
        fit_of_day = np.searchsorted(as_days(list(self.fits)), served)
        for fit in np.unique(fit_of_day):
            is_served = fit_of_day == fit
            parameters = self.parameters_on(served[is_served][0].item())
            yield days[is_served], self.method.rate(evidence, days[is_served], parameters, state)

    def table_days(self, evidence: Evidence) -> Days:
        """The days on which an input changes. A new fit is such a change once the season is under way."""
        days = self.method.input_days(evidence)
        days = days[days >= evidence.first_day]
        refits = as_days(list(self.fits)) + DAY
        days = np.union1d(days, refits[refits > days.min()]) if len(days) else days
        return days[days < evidence.next_first_day]


def can_be_rated(evidence: Evidence) -> bool:
    """A season without teams is passed over. Cricket's strengths drift even through a war."""
    return bool(evidence.teams) or evidence.league.sport == "cricket"


def raters_for(context: Context, league: League, methods: Sequence[str]) -> list[Rater]:
    overrides = setting_overrides(context.settings)
    return [
        Rater(
            name,
            method := method_of(league, name),
            read_fits(context.database, league, name),
            {key: value for key, value in overrides.items() if key in method.defaults},
        )
        for name in map(league.method_named, methods)
    ]


def setting_overrides(settings: Settings) -> Parameters:
    """Each applies to the methods that have a parameter of its name."""
    weights = zip(("match_weight", "runs_weight", "wickets_weight"), settings.cricket_weights, strict=True)
    return {
        **({} if settings.window == "auto" else {"window": settings.window}),
        "prior_method": PRIOR_METHODS.index(settings.teamrank_prior),
        "damping": settings.cricket_damping,
        **dict(weights),
    }


def states_at(database: Database, league: League, raters: Sequence[Rater], season: int) -> dict[str, State]:
    """What each method carries into `season`: as stored, or walked on from the last state still good."""
    changed = read_backlog(database, league).first_day
    last_good = season if changed == date.max else min(season, league.season_of(changed - timedelta(days=1)))
    first_stored = min(stored_seasons(database, league), default=season)
    states: dict[str, State] = {rater.name: {} for rater in raters}
    starts = {}
    for rater in raters:
        if rater.method.carries_state:
            stored = results.newest_state(database, league, rater.name, last_good)
            starts[rater.name], states[rater.name] = stored or (first_stored, {})
    for earlier in range(min(starts.values(), default=season), season):
        evidence = read_evidence(database, league, earlier)
        for rater in raters:
            if can_be_rated(evidence) and earlier >= starts.get(rater.name, season):
                [(_, ratings)] = rater.rate(evidence, np.array([evidence.next_first_day]), states[rater.name])
                states[rater.name] = ratings.state
    return states


def ratings_on(
    context: Context,
    league: League,
    method: str,
    day: date,
    evidence: Evidence | None = None,
) -> tuple[Evidence, Ratings]:
    """One day's ratings, as publishing would compute them. `evidence` replaces what is stored."""
    [(_, evidence, ratings, _)] = ratings_by_day(context, league, method, [day], evidence)
    return evidence, ratings


def ratings_by_day(
    context: Context, league: League, method: str, days: list[date], evidence: Evidence | None = None
) -> Iterator[tuple[date, Evidence, Ratings, int]]:
    """For ascending days of one season: each with ratings, and its row in them."""
    database, season = context.database, league.season_of(days[-1])
    [rater] = raters_for(context, league, [method])
    evidence = (evidence or read_evidence(database, league, season)).as_of(days[-1])
    state = states_at(database, league, [rater], season)[rater.name]
    for stretch, ratings in rater.rate(evidence, as_days(days), state):
        yield from ((day, evidence, ratings, row) for row, day in enumerate(stretch.tolist()))
