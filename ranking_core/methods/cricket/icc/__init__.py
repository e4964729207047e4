"""The ICC's team rankings: the weighted mean of the points that a team has earned in three to four years.

`rules` says what a match or a series earns, `ledger` keeps each team's points, and `rating` walks a season.
"""

from ranking_core.methods.core.method import Method
from ranking_core.methods.cricket.icc.rating import input_days, rate
from ranking_core.methods.cricket.matches import MIN_MATCHES
from ranking_core.methods.cricket.scale import HOME_AND_DRAWS, fitter

DEFAULTS = {"min_matches": MIN_MATCHES, "logit_per_rating": 0.03, **HOME_AND_DRAWS}
METHOD = Method(rate, DEFAULTS, fitter(rate), carries_state=True, input_days=input_days)
