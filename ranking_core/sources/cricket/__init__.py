"""Sources of cricket results."""
