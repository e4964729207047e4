"""Nightly power rankings and forecasts for basketball, cricket and any league with scores."""
