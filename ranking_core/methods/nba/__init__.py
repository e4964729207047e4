"""The NBA's rating methods."""
