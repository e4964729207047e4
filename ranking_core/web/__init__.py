"""The rankings page: reads the published tables."""
