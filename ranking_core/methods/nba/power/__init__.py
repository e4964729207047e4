"""`power`: a dynamic Bayesian rating in points, which knows who is playing. See docs/power-nba.md.

`season` gathers the evidence as arrays, from `players`, `availability`, `lineups`, `circumstances` and
`market`. `strength` and `scoring` run a Kalman filter each over them, and `rating` reads off the results.
"""

from ranking_core.methods.method import Method
from ranking_core.methods.nba.power.fitting import fit
from ranking_core.methods.nba.power.parameters import DEFAULTS
from ranking_core.methods.nba.power.rating import input_days, rate

METHOD = Method(rate, DEFAULTS, fit, fit_seasons=5, carries_state=True, input_days=input_days)
