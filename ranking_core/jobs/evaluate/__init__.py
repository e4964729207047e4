"""Jobs that score the methods and fit their parameters."""
