"""Nightly power rankings and forecasts for the NBA and international cricket."""
