"""Cricket matches, each of which names its own league."""
