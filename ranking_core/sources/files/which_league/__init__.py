"""Decides which league a file is of, as a whole, so that no row loads into another."""
