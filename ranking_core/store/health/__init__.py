"""The checks across stored rows, and the list of problems that they keep."""
