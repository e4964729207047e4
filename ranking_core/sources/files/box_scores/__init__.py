"""Basketball's box scores, in the three shapes in which they are published."""
