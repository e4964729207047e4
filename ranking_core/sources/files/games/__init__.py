"""Tables with a row for each game: results and schedules, with any lines and forecasts beside them."""
