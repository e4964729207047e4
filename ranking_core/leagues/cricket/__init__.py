"""Cricket's vocabulary: its nations, their spellings and their cities."""
