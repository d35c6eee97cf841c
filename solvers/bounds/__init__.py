"""Lower bounds that see more than the matching does."""
