"""A simulated world, served in the sources' shapes."""
