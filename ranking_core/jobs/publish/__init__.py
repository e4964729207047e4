"""Jobs that turn facts into ratings, forecasts and season odds."""
