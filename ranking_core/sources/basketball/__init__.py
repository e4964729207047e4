"""Sources of basketball games, box scores and injury reports."""
