"""The play-in and the playoffs: their shape, a series, and playing them on from what has really happened."""
