"""`power`: a dynamic Bayesian rating in points, which knows who is playing.

`season` gathers the evidence as arrays, from `players`, `availability`, `lineups`, `circumstances`,
`market` and `recent_form`. The two `filters` run over them, `rating` reads off the results, and `fitting`
learns the `parameters`.
"""

from ranking_core.methods.basketball.power.fitting import fit
from ranking_core.methods.basketball.power.parameters import DEFAULTS
from ranking_core.methods.basketball.power.rating import input_days, rate
from ranking_core.methods.core.method import Method

METHOD = Method(rate, DEFAULTS, fit, fit_seasons=4, carries_state=True, input_days=input_days)
