"""The default rating: a Kalman filter on the margins of all three formats.

`model` says what is hidden and what a result shows of it, and `filtering` does the arithmetic. `year` joins
the two for one year's matches, `rating` reads tables and forecasts from that, and `fitting` tunes it.
"""

from ranking_core.methods.core.method import Method
from ranking_core.methods.cricket.power.fitting import fit
from ranking_core.methods.cricket.power.model import DEFAULTS
from ranking_core.methods.cricket.power.rating import input_days, rate

METHOD = Method(rate, DEFAULTS, fit, fit_seasons=15, carries_state=True, input_days=input_days)
