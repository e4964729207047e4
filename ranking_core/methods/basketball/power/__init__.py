"""`power`: a dynamic Bayesian rating in points, built on players' ratings.

`season` gathers the evidence as arrays, from `players`, `circumstances`, `market`, `pace` and `recent_form`.
The `filters` run over them, and `outlook` looks ahead. `rating` and `player_table` read off the results,
`carry` hands on to the next season, and `fitting` learns the `parameters`. The equations are in
docs/power-model.md.
"""

from ranking_core.methods.basketball.power.fitting import fit
from ranking_core.methods.basketball.power.parameters import DEFAULTS
from ranking_core.methods.basketball.power.rating import input_days, rate
from ranking_core.methods.core.method import Method

METHOD = Method(rate, DEFAULTS, fit, fit_seasons=4, carries_state=True, input_days=input_days)
