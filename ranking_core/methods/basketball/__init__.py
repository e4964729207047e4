"""Methods that read basketball box scores."""
