"""Elo's ratings, one format at a time. A draw or a tie is half a win.

`k` is the most that a match can move a rating, and `home_points` the home side's head start. A team begins at
the `START` of its standing, and again after four years without a match.
"""

import numpy as np

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.elo_updates import LOGIT_PER_POINT, elo_path
from ranking_core.methods.core.method import Method, Parameters, Ratings, State
from ranking_core.methods.cricket.matches import (
    ELIGIBILITY,
    carried,
    has_played_enough,
    is_news,
    matches_played,
    own_format,
    window_start,
)
from ranking_core.methods.cricket.scale import HOME_AND_DRAWS, fitter, forecaster
from ranking_core.methods.cricket.standing import standings

START = np.array([1500.0, 1200.0, 900.0])


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    teams = evidence.teams
    matches = own_format(evidence, days[-1])
    news = matches.where(is_news(matches, evidence, state))
    debut = START[standings(teams, evidence.league, evidence.season)]
    start = carried(state, "rating", teams, otherwise=debut)
    advantage = np.where(news.is_neutral, 0.0, parameters["home_points"])
    path = elo_path(start, news.home, news.away, news.home_result, parameters["k"], advantage)
    rating = path[np.searchsorted(news.counts_from, days, side="right")]

    played = matches_played(matches, days, window_start(days, parameters), len(teams))
    is_active = played[-1] > 0
    return Ratings(
        rating,
        played,
        has_played_enough(played, parameters),
        forecaster(evidence, rating, parameters),
        state={"teams": np.array(teams, dtype=str)[is_active], "rating": rating[-1, is_active]},
    )


DEFAULTS = {
    "k": 30.0,
    "home_points": 60.0,
    "logit_per_rating": LOGIT_PER_POINT,
    **HOME_AND_DRAWS,
    **ELIGIBILITY,
}
METHOD = Method(rate, DEFAULTS, fitter(rate), carries_state=True)
