"""Cricket's rating methods."""
