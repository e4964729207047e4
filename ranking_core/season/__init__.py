"""Standings, tiebreakers and the season simulation. No I/O."""
