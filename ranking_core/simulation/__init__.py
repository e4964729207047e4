"""A league's standings, tiebreakers and postseason, and the simulation that plays them out. No I/O.

A team is its index in `SeasonFormat.teams`. The last axis of an array runs over simulated seasons, so that
every rule is applied to all of them at once; the real season is the case of one.
"""
