"""Sources that give only betting odds."""
