"""Books a season's matches and its yearly update in order, and reads the table on each day."""

from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.method import Parameters, Ratings, State, result_days
from ranking_core.methods.cricket.icc.ledger import Ledger
from ranking_core.methods.cricket.icc.rules import YEAR_WEIGHTS, entries, update_day
from ranking_core.methods.cricket.matches import has_played_enough, is_news, matches_played, own_format
from ranking_core.methods.cricket.scale import forecaster


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    league, season = evidence.league, evidence.season
    matches = own_format(evidence, days[-1])
    first_year = season if state else int(matches.season.min(initial=season))
    ledger = Ledger(evidence, first_year - 1, state)

    booked, is_new = entries(matches, league), is_news(matches, evidence, state)
    steps: list[Callable[[], None]] = [
        partial(ledger.book, booked[match]) for match in np.flatnonzero(is_new)
    ]
    years = range(first_year, season + 1)
    steps += [partial(ledger.start_year, year) for year in years]
    # The sort is stable, so a match that ends on the eve of an update belongs to the old year.
    step_days = np.append(matches.counts_from[is_new], [update_day(league, year) for year in years])
    order = np.argsort(step_days, kind="stable")
    waiting, tables = deque(steps[step] for step in order), []
    for due in np.diff(np.searchsorted(step_days[order], days, side="right"), prepend=0).tolist():
        for _ in range(due):
            waiting.popleft()()
        tables.append(ledger.ratings.copy())

    rating = np.array(tables)
    played = matches_played(matches, days, _oldest_counted(evidence, days), len(evidence.teams))
    is_ranked = has_played_enough(played, parameters)
    return Ratings(rating, played, is_ranked, forecaster(evidence, rating, parameters), state=ledger.state())


def input_days(evidence: Evidence) -> Days:
    return np.append(result_days(evidence), update_day(evidence.league, evidence.season))


def _oldest_counted(evidence: Evidence, days: Days) -> Days:
    """The update with which each day's three to four years begin."""
    league, oldest = evidence.league, evidence.season - len(YEAR_WEIGHTS)
    is_updated = days >= update_day(league, evidence.season)
    return np.where(is_updated, update_day(league, oldest + 1), update_day(league, oldest))
